package dev.saltmill.internal.formats;

import dev.saltmill.format.Format;
import dev.saltmill.internal.recipe.RecipeFormat;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.UnixCrypt;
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
    Stream.of(UnixCrypt.values()).map(UnixCryptFormat::new).forEach(formats::add);
    formats.addAll(
        List.of(
            new BcryptFormat(),
            BcryptSignBug.FORMAT,
            new YescryptFormat(),
            YescryptFormat.SCRYPT,
            new DrupalFormat(),
            new FirebaseFormat()));
    formats.addAll(List.of(WordPressFormats.values()));
    Stream.of(
            AspNetFormats.ALL,
            DatabaseFormats.ALL,
            DigestFormats.ALL,
            DjangoFormats.ALL,
            KeycloakFormat.ALL,
            LdapFormats.ALL,
            PasslibFormats.ALL,
            SpringFormats.ALL,
            WerkzeugFormats.ALL)
        .forEach(formats::addAll);
    formats.add(new RecipeFormat(formats));
    formats.addAll(plugIns);
    formats.add(new PhcFormat());
    return List.copyOf(formats);
  }
}
