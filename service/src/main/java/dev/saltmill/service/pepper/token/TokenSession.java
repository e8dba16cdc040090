package dev.saltmill.service.pepper.token;

import dev.saltmill.pepper.KeyHolder;
import dev.saltmill.pepper.KeyIds;
import dev.saltmill.pepper.PepperKeys;
import dev.saltmill.service.pepper.keystore.Keystore;
import java.security.GeneralSecurityException;
import java.security.Provider;
import java.security.ProviderException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import javax.crypto.KeyGenerator;

/** The AES keys of a token that this JVM is logged in to. Other applications' may be among them. */
final class TokenSession {
  /** PKCS#11 errors that say nothing about the key that was being tried. */
  private static final Pattern TOKEN_TROUBLE =
      Pattern.compile("CKR_(CRYPTOKI|DEVICE|HOST|SESSION|TOKEN)_");

  private final Provider provider;
  private final Cryptoki token;
  private final Map<String, KeyHolder> usable = new ConcurrentHashMap<>();

  TokenSession(Provider provider, Cryptoki token) {
    this.provider = provider;
    this.token = token;
  }

  List<String> labels() {
    return List.copyOf(token.aesKeys().keySet());
  }

  /** Tries every key whose label could be an id. Returns what is wrong with each, or "". */
  Map<String, String> tryKeys() {
    Map<String, List<Long>> keys = token.aesKeys();
    keys.keySet().removeIf(KeyIds.SHAPE.asMatchPredicate().negate());
    var faults = new TreeMap<String, String>(KeyIds.ORDER);
    keys.forEach((id, handles) -> faults.put(id, tryKey(id, handles)));
    // A passing error must not cost a key.
    keys.keySet().removeAll(usable.keySet());
    keys.forEach((id, handles) -> faults.put(id, tryKey(id, handles)));
    return faults;
  }

  private String tryKey(String id, List<Long> handles) {
    if (handles.size() > 1) {
      return "shares its label with another AES key; relabel the one that is not Saltmill's";
    }
    try {
      usable.put(id, PepperKeys.inToken(provider, Map.of(id, token.key(handles.get(0)))).holder());
      return "";
    } catch (GeneralSecurityException | ProviderException e) {
      String cause = TokenLogin.causeOf(e);
      if (TOKEN_TROUBLE.matcher(cause).find()) {
        throw new ProviderException(e);
      }
      return "cannot encrypt and decrypt with AES-GCM (%s); check what the key and the token permit"
          .formatted(cause);
    }
  }

  KeyHolder holderOf(String id) {
    KeyHolder holder = usable.get(id);
    if (holder == null) {
      throw new IllegalArgumentException("the token has no key " + id + "; put it back");
    }
    return holder;
  }

  void add(String id) {
    try {
      KeyGenerator generator = KeyGenerator.getInstance("AES", provider);
      generator.init(Keystore.KEY_BITS);
      token.keep(generator.generateKey(), id);
    } catch (GeneralSecurityException | ProviderException e) {
      throw refused("make an AES-256 key", e);
    }
  }

  void relabel(String from, String to) {
    try {
      token.relabel(only(from), to);
    } catch (ProviderException e) {
      throw refused("change the label of " + from, e);
    }
  }

  void destroy(String label) {
    try {
      token.destroy(only(label));
    } catch (ProviderException e) {
      throw refused("destroy " + label, e);
    }
  }

  private long only(String label) {
    List<Long> handles = token.aesKeys().getOrDefault(label, List.of());
    if (handles.size() != 1) {
      throw new IllegalArgumentException(
          "the token has %d AES keys labelled %s; leave that label to one of them"
              .formatted(handles.size(), label));
    }
    return handles.get(0);
  }

  private static IllegalArgumentException refused(String action, Exception e) {
    return new IllegalArgumentException(
        "the token did not %s (%s); check that it lets this user do that"
            .formatted(action, TokenLogin.causeOf(e)));
  }
}
