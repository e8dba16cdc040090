package dev.saltmill.internal.stored;

import dev.saltmill.format.Syntax;
import dev.saltmill.pepper.KeyIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pepper layer. */
public record Seal(String key, Binding binding) {
  static final String NAME = "pepper";

  private static final Pattern SHAPE =
      Pattern.compile(NAME + ",a=gcm,k=(" + KeyIds.SHAPE + ")(|,c=1|,c=2)");

  static Seal read(String text) {
    Matcher parts = Syntax.match(SHAPE, text, "pepper,a=gcm,k=id in its pepper layer");
    return new Seal(
        parts.group(1),
        Stream.of(Binding.values())
            .filter(binding -> binding.field().equals(parts.group(2)))
            .findFirst()
            .orElseThrow());
  }

  /** Whether the caller's context is part of the associated data. */
  public boolean bound() {
    return binding != Binding.NONE;
  }

  /** The pepper layer that a string names, whether or not the rest of it can be read. */
  public static Optional<Seal> find(String stored) {
    return Stream.of(stored.split("\\$", -1))
        .filter(SHAPE.asMatchPredicate())
        .findFirst()
        .map(Seal::read);
  }

  String spell() {
    return NAME + ",a=gcm,k=" + key + binding.field();
  }

  /** Everything that must not change without the tag failing. */
  public byte[] associatedData(Layers layers, List<String> boundTo) {
    var fields = new ArrayList<>(LayeredSyntax.spell(layers));
    fields.add(spell());
    fields.addAll(boundTo);
    return Framing.of("saltmill/v1/pepper", fields);
  }
}
