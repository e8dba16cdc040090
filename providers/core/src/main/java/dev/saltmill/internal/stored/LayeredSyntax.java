package dev.saltmill.internal.stored;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Dialect;
import dev.saltmill.format.Fields;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.gcm.Gcm;
import dev.saltmill.internal.recipe.BoundRecipe;
import dev.saltmill.scheme.Setting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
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
  private static final String RELIEF = "relief";
  private static final int USUAL_OUTPUT_BYTES = 32;
  private static final Pattern LAYER = Pattern.compile("([a-z0-9-]{1,32})(?:,(.+))?");

  /** A plug-in's scheme may have a parameter of this name, but that is a number. */
  private static final Pattern RECIPE = Pattern.compile(",recipe=[0-9]*[^0-9,]");

  private final Catalog catalog;
  private final Map<String, Dialect> dialects;

  LayeredSyntax(Catalog catalog, Map<String, Dialect> dialects) {
    this.catalog = catalog;
    this.dialects = dialects;
  }

  static String write(Stored stored) {
    String layers = PREFIX + String.join("$", spell(stored.layers())) + "$";
    return stored instanceof Sealed sealed
        ? layers + sealed.seal().spell() + "$" + Syntax.base64(sealed.box())
        : layers + Syntax.base64(((Hash) stored).digest());
  }

  /** The text of each layer, innermost first. */
  static List<String> spell(Layers layers) {
    Base base = layers.base();
    var spelled = new ArrayList<String>();
    spelled.add(
        spell(base.setting())
            + base.recipe()
                .map(BoundRecipe::spell)
                .orElse(base.dialect() == null ? "" : ",via=" + base.dialect().id())
            + (base.normalForm() == NormalForm.NONE ? "" : ",nf=" + base.normalForm().id()));
    if (layers.relief()) {
      spelled.add(RELIEF);
    }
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
    if (setting.keyId().length > 0) {
      layer.add("keyid=" + Syntax.base64(setting.keyId()));
    }
    return layer.toString();
  }

  /** Of the options, only the secret of a recipe has any bearing. */
  Stored read(String text, FormatOptions options) {
    if (!text.startsWith(PREFIX)) {
      throw SaltmillException.malformed(
          "its version is not v=1, so a newer Saltmill may have written it");
    }
    var parts = new ArrayDeque<>(List.of(text.substring(PREFIX.length()).split("\\$", -1)));
    byte[] digest = Syntax.base64(parts.removeLast(), "the digest");
    Seal seal =
        !parts.isEmpty() && parts.getLast().startsWith(Seal.NAME + ",")
            ? Seal.read(parts.removeLast())
            : null;
    Layers layers = readLayers(parts).withRecipe(recipe -> recipe.withSecretFrom(options));
    int surplus = digest.length - layers.digestBytes();
    if (seal == null ? surplus != 0 : !Gcm.OVERHEAD_BYTES.contains(surplus)) {
      throw SaltmillException.malformed("the digest does not have the length that its layer gives");
    }
    Stored stored = seal == null ? new Hash(layers, digest) : new Sealed(layers, seal, digest);
    // This also refuses a field that has no place where it stands, such as a dialect on a wrap.
    if (!write(stored).equals(text)) {
      throw SaltmillException.malformed("it is not in its one canonical spelling");
    }
    return stored;
  }

  private Layers readLayers(Deque<String> parts) {
    if (parts.isEmpty() || parts.size() > 1 + Layers.MAX_WRAPS) {
      throw SaltmillException.malformed("it must have a base, up to three wraps and a digest");
    }
    Base base = readLayer(parts.removeFirst());
    var layers = new Layers(base, parts.remove(RELIEF), List.of());
    for (String part : parts) {
      Setting wrap = readLayer(part).setting().withKeyId(new byte[0]);
      if (!Layers.canWrap(wrap.scheme())) {
        throw SaltmillException.malformed("only Argon2id and PBKDF2 wrap, not " + wrap.scheme());
      }
      layers = layers.wrappedIn(wrap);
    }
    return layers;
  }

  private Base readLayer(String text) {
    Matcher parts = Syntax.match(LAYER, text, "scheme,name=value,... in each layer");
    var fields = new Fields(requireNonNullElse(parts.group(2), ""));
    long outputBytes =
        fields.take("l").map(l -> Syntax.number(l, "l")).orElse((long) USUAL_OUTPUT_BYTES);
    byte[] salt = fields.takeBytes("s");
    byte[] data = fields.takeBytes("ad");
    byte[] keyId = fields.takeBytes("keyid");
    Dialect dialect =
        RECIPE.matcher(text).find()
            ? BoundRecipe.take(fields)
            : fields.take("via").map(this::dialect).orElse(null);
    NormalForm form = fields.take("nf").map(NormalForm::named).orElse(NormalForm.NONE);
    var setting =
        new Setting(
            parts.group(1), fields.parameters(), salt, DigestLength.check(outputBytes), data);
    return new Base(catalog.validate(setting.withKeyId(keyId)), dialect, form);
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
