package dev.saltmill.internal.stored;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Dialect;
import dev.saltmill.format.Fields;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.scheme.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code $saltmill$} string. docs/stored-hashes.md has its grammar. */
final class LayeredSyntax {
  static final String FORMAT = "saltmill";
  static final String MARK = "$saltmill$";

  private static final String PREFIX = MARK + "v=1$";
  private static final int USUAL_OUTPUT_BYTES = 32;
  private static final Pattern LAYER = Pattern.compile("([a-z0-9-]{1,32})(?:,(.+))?");

  private final Catalog catalog;
  private final Map<String, Dialect> dialects;

  LayeredSyntax(Catalog catalog, Map<String, Dialect> dialects) {
    this.catalog = catalog;
    this.dialects = dialects;
  }

  static String write(Hash hash) {
    return PREFIX + String.join("$", spell(hash.layers())) + "$" + Syntax.base64(hash.digest());
  }

  /** The text of each layer, innermost first. */
  static List<String> spell(Layers layers) {
    Base base = layers.base();
    var spelled = new ArrayList<String>();
    spelled.add(
        spell(base.setting())
            + (base.dialect() == null ? "" : ",via=" + base.dialect().id())
            + (base.normalForm() == NormalForm.NONE ? "" : ",nf=" + base.normalForm().id()));
    layers.wraps().forEach(wrap -> spelled.add(spell(wrap)));
    return spelled;
  }

  private static String spell(Setting setting) {
    var layer = new StringJoiner(",").add(setting.scheme());
    setting.parameters().asMap().forEach((name, value) -> layer.add(name + "=" + value));
    if (setting.outputBytes() != USUAL_OUTPUT_BYTES) {
      layer.add("l=" + setting.outputBytes());
    }
    if (setting.salt().length > 0) {
      layer.add("s=" + Syntax.base64(setting.salt()));
    }
    if (setting.associatedData().length > 0) {
      layer.add("ad=" + Syntax.base64(setting.associatedData()));
    }
    return layer.toString();
  }

  Hash read(String text) {
    if (!text.startsWith(PREFIX)) {
      throw SaltmillException.malformed(
          "its version is not v=1, so a newer Saltmill may have written it");
    }
    String[] parts = text.substring(PREFIX.length()).split("\\$", -1);
    if (parts.length < 2 || parts.length > 2 + Layers.MAX_WRAPS) {
      throw SaltmillException.malformed("it must have a base, up to three wraps and a digest");
    }
    Layers layers = Layers.of(readLayer(parts[0]));
    for (int i = 1; i < parts.length - 1; i++) {
      Setting wrap = readLayer(parts[i]).setting();
      if (!Layers.canWrap(wrap.scheme())) {
        throw SaltmillException.malformed("only Argon2id and PBKDF2 wrap, not " + wrap.scheme());
      }
      layers = layers.wrappedIn(wrap);
    }
    var hash = new Hash(layers, Syntax.base64(parts[parts.length - 1], "the digest"));
    if (hash.digest().length != digestBytes(layers)) {
      throw SaltmillException.malformed("the digest does not have the length that its layer gives");
    }
    // This also refuses a field that has no place where it stands, such as a dialect on a wrap.
    if (!write(hash).equals(text)) {
      throw SaltmillException.malformed("it is not in its one canonical spelling");
    }
    return hash;
  }

  private static int digestBytes(Layers layers) {
    Dialect dialect = layers.base().dialect();
    int outputBytes = layers.outermost().outputBytes();
    return dialect == null || !layers.wraps().isEmpty()
        ? outputBytes
        : dialect.finish(new byte[outputBytes]).length;
  }

  private Base readLayer(String text) {
    Matcher parts = Syntax.match(LAYER, text, "scheme,name=value,... in each layer");
    var fields = new Fields(requireNonNullElse(parts.group(2), ""));
    long outputBytes =
        fields.take("l").map(l -> Syntax.number(l, "l")).orElse((long) USUAL_OUTPUT_BYTES);
    byte[] salt = fields.takeBytes("s");
    byte[] data = fields.takeBytes("ad");
    Dialect dialect = fields.take("via").map(this::dialect).orElse(null);
    NormalForm form = fields.take("nf").map(NormalForm::named).orElse(NormalForm.NONE);
    var setting =
        new Setting(
            parts.group(1), fields.parameters(), salt, DigestLength.check(outputBytes), data);
    return new Base(catalog.validate(setting), dialect, form);
  }

  private Dialect dialect(String id) {
    Dialect dialect = dialects.get(id);
    if (dialect == null) {
      throw new SaltmillException(
          Reason.UNSUPPORTED_SCHEME,
          "the hash needs a format that is not installed (see its via= field); add that plug-in");
    }
    return dialect;
  }
}
