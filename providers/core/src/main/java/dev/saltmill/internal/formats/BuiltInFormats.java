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
            FirebaseFormat.INSTANCE));
    formats.addAll(List.of(WordPressFormats.values()));
    Stream.of(
            AspNetFormats.ALL,
            DatabaseFormats.ALL,
            DigestFormats.ALL,
            DjangoFormats.ALL,
            KeycloakFormat.ALL,
            LdapFormats.USUAL,
            PasslibFormats.ALL,
            SpringFormats.ALL,
            SpringPbkdf2Format.ALL,
            WerkzeugFormats.ALL)
        .forEach(formats::addAll);
    formats.add(new RecipeFormat(formats));
    formats.addAll(plugIns);
    List<String> taken = plugIns.stream().map(Format::id).toList();
    yielding().filter(format -> !taken.contains(format.id())).forEach(formats::add);
    formats.add(new PhcFormat());
    return List.copyOf(formats);
  }

  /** Release 0.1.0 had none of these, so a plug-in may have its name or read its strings. */
  private static Stream<Format> yielding() {
    return Stream.of(
            ApplicationFormats.ALL,
            DovecotFormats.ALL,
            FirebaseFormat.WITH_OPTIONS,
            LdapFormats.OTHERS,
            OryFormats.ALL,
            List.of(
                new AspNetMembershipFormat(),
                new DesCryptFormat(),
                DjangoFormats.SHA1,
                new MagentoFormat()))
        .flatMap(List::stream);
  }
}
