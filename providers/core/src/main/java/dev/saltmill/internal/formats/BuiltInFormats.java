package dev.saltmill.internal.formats;

import dev.saltmill.format.Format;
import dev.saltmill.internal.schemes.Argon2;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The formats that ship with the library. */
public final class BuiltInFormats {
  private BuiltInFormats() {}

  /** These, then the plug-ins, then the plain PHC string, which would otherwise claim theirs. */
  public static List<Format> with(List<Format> plugIns) {
    var formats = new ArrayList<Format>();
    Stream.of(Argon2.values()).map(Argon2Format::new).forEach(formats::add);
    formats.add(new BcryptFormat());
    formats.addAll(plugIns);
    formats.add(new PhcFormat());
    return List.copyOf(formats);
  }
}
