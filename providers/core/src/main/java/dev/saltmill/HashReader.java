package dev.saltmill;

import dev.saltmill.format.FormatOptions;
import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.Envelope;
import dev.saltmill.internal.stored.Formats;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.internal.stored.NormalForm;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules for reading a stored string: what it is, and whether it is within the limits. */
record HashReader(Pricing pricing, Formats formats, OwnHashes own) {
  StoredHash read(String hash, @Nullable String format, Map<String, String> options) {
    Envelope envelope = Envelope.open(hash);
    pricing.limits().checkLength(envelope.length(), "the hash");
    if (envelope.isLockMarker()) {
      return new StoredHash(hash, "", null);
    }
    Formats.Found found = formats.read(envelope.content(), format, new FormatOptions(options));
    Layers layers = found.content().layers();
    Formats.Found ifOurs = ifOurs(envelope, found);
    NormalForm form = layers.base().normalForm();
    // Unless new hashes record the form too, they would be mistaken for the imported ones.
    if (found.looksLikeOurs() && form != NormalForm.NONE && form != own.current().normalForm()) {
      throw FormatOptions.invalid(
          "normalization",
          "would also apply to Saltmill's own new hashes; add nf="
              + form.id()
              + " to the profile before any are made");
    }
    return new StoredHash(
        hash, envelope.prefix(), found, ifOurs, pricing.quote(layers).orElse(null));
  }

  private Formats.@Nullable Found ifOurs(Envelope envelope, Formats.Found found) {
    Base base = found.content().layers().base();
    // Reading a row as our own lets in what its recipe makes of the password, such as an MD5.
    if (found.describesItself() || (base.recipe().isPresent() && OwnHashes.hasTextSalt(base))) {
      return null;
    }
    return formats
        .asWritten(envelope.content())
        .filter(bare -> own.mayInclude(bare.content().layers().base()))
        .orElse(null);
  }

  /** The same hash, from a string of printable ASCII that needs no format or options. */
  StoredHash standalone(StoredHash stored) {
    stored.checkUnambiguous(own.current());
    String text = stored.text().trim();
    if (stored.isLocked()) {
      return read(Envelope.isPrintable(text) ? text : "!", null, Map.of());
    }
    String result =
        stored.isComplete() && Envelope.isPrintable(text)
            ? text
            : formats.write(stored.prefix(), stored.content());
    pricing.limits().checkLength(result.length(), "the hash with its format options");
    return read(result, null, Map.of());
  }
}
