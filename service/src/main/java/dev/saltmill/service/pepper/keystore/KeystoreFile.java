package dev.saltmill.service.pepper.keystore;

import static java.util.Objects.requireNonNull;

import dev.saltmill.pepper.PepperKeys;
import dev.saltmill.pepper.RecipeSecrets;
import dev.saltmill.service.common.PrivateFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.UnrecoverableKeyException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;

/** Pepper keys in a PKCS#12 file. */
final class KeystoreFile implements Keystore {
  private interface Change {
    String apply(KeyStore store) throws GeneralSecurityException;
  }

  private final Path path;
  private final char[] password;

  KeystoreFile(Path path, char[] password) {
    this.path = path;
    this.password = password;
    if (CharBuffer.wrap(password).chars().anyMatch(c -> c < ' ' || c > '~')) {
      throw new IllegalArgumentException(
          "a PKCS#12 password must be printable ASCII; check SALTMILL_PEPPER_PASSWORD, also for a"
              + " line end");
    }
  }

  @Override
  public PepperKeys keys() {
    requireFile();
    try {
      return new PepperKeys(load(), password);
    } catch (IOException | GeneralSecurityException e) {
      throw failure("read", e);
    }
  }

  @Override
  public KeyLabels labels() {
    requireFile();
    try {
      return labelsOf(load());
    } catch (IOException | GeneralSecurityException e) {
      throw failure("read", e);
    }
  }

  private KeyLabels labelsOf(KeyStore store) throws GeneralSecurityException {
    var labels = new ArrayList<String>();
    for (String alias : Collections.list(store.aliases())) {
      if (store.entryInstanceOf(alias, KeyStore.SecretKeyEntry.class)
          && store.getKey(alias, password).getAlgorithm().equalsIgnoreCase("AES")) {
        labels.add(alias);
      }
    }
    return new KeyLabels(labels);
  }

  @Override
  public void logIn() {
    keys();
  }

  private void requireFile() {
    if (!Files.exists(path)) {
      throw new IllegalArgumentException(
          "the pepper keystore "
              + path
              + " does not exist; check SALTMILL_PEPPER_KEYSTORE, or make it with 'saltmill keys"
              + " add'");
    }
  }

  @Override
  public String add() {
    return change(
        password,
        store -> {
          String id = labelsOf(store).nextId();
          KeyGenerator generator = KeyGenerator.getInstance("AES");
          generator.init(KEY_BITS);
          store.setEntry(
              id,
              new KeyStore.SecretKeyEntry(generator.generateKey()),
              new KeyStore.PasswordProtection(password));
          return id;
        });
  }

  @Override
  public List<String> secretNames() {
    requireFile();
    try {
      return List.copyOf(RecipeSecrets.in(load(), password).keySet());
    } catch (IOException | GeneralSecurityException e) {
      throw failure("read", e);
    }
  }

  @Override
  public void addSecret(String name, byte[] secret, boolean replace) {
    change(
        password,
        store -> {
          SecretKey old = RecipeSecrets.in(store, password).get(name);
          if (old != null && !replace && !MessageDigest.isEqual(old.getEncoded(), secret)) {
            throw new IllegalArgumentException(
                "the keystore has another secret named "
                    + name
                    + "; choose another name, or add --replace if that one is wrong");
          }
          store.setEntry(
              RecipeSecrets.ALIAS_PREFIX + name,
              new KeyStore.SecretKeyEntry(RecipeSecrets.keyOf(secret)),
              new KeyStore.PasswordProtection(password));
          return name;
        });
  }

  @Override
  public void relabel(String from, String to) {
    change(
        password,
        store -> {
          if (!store.containsAlias(from) || store.containsAlias(to)) {
            throw new IllegalArgumentException(
                "%s must have %s and no %s; see what it has with 'saltmill keys list'"
                    .formatted(path, from, to));
          }
          var protection = new KeyStore.PasswordProtection(password);
          store.setEntry(to, store.getEntry(from, protection), protection);
          store.deleteEntry(from);
          return to;
        });
  }

  @Override
  public void destroy(String label) {
    change(
        password,
        store -> {
          store.deleteEntry(label);
          return label;
        });
  }

  @Override
  public String password() {
    return new String(password);
  }

  @Override
  public boolean isKnownToOpen() {
    try {
      load();
      return true;
    } catch (IOException | GeneralSecurityException e) {
      return false;
    }
  }

  @Override
  public boolean canChangePassword() {
    return true;
  }

  @Override
  public void changePassword(String next) {
    change(
        next.toCharArray(),
        store -> {
          for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias)) {
              store.setEntry(
                  alias,
                  store.getEntry(alias, new KeyStore.PasswordProtection(password)),
                  new KeyStore.PasswordProtection(next.toCharArray()));
            }
          }
          return "";
        });
  }

  /** Two changes at once would each write a file that lacks the other's key, so they take turns. */
  private String change(char[] nextPassword, Change change) {
    try {
      Path file = PrivateFiles.real(path);
      if (Files.isSymbolicLink(path)) {
        // Not even the lock is made beside a link's target, unless that is the keystore.
        load();
      }
      PrivateFiles.createFolder(requireNonNull(file.getParent()));
      try (FileChannel turn = PrivateFiles.open(Path.of(file + ".lock"))) {
        turn.lock();
        KeyStore store = load();
        String result = change.apply(store);
        var bytes = new ByteArrayOutputStream();
        store.store(bytes, nextPassword);
        save(file, bytes.toByteArray());
        return result;
      }
    } catch (FileSystemException e) {
      throw new UncheckedIOException(e);
    } catch (IOException | GeneralSecurityException e) {
      throw failure("change", e);
    }
  }

  private static void save(Path file, byte[] content) {
    try {
      PrivateFiles.update(file, content);
    } catch (IOException e) {
      // Nothing is wrong with the keystore, so the advice about a damaged one would mislead.
      throw new UncheckedIOException(e);
    }
  }

  private KeyStore load() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(
        Files.exists(path) ? new ByteArrayInputStream(Files.readAllBytes(path)) : null, password);
    return store;
  }

  private IllegalArgumentException failure(String action, Exception e) {
    return new IllegalArgumentException(
        e instanceof UnrecoverableKeyException || e.getCause() instanceof UnrecoverableKeyException
            ? "the password does not open the pepper keystore "
                + path
                + "; correct SALTMILL_PEPPER_PASSWORD"
            : "cannot %s the pepper keystore %s (%s); check that it is a whole PKCS#12 file, and this user's rights to it"
                .formatted(action, path, e));
  }
}
