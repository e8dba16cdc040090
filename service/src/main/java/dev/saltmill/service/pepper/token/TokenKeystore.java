package dev.saltmill.service.pepper.token;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.pepper.PepperKeys;
import dev.saltmill.service.pepper.keystore.KeyLabels;
import dev.saltmill.service.pepper.keystore.Keystore;
import dev.saltmill.service.pepper.token.TokenMessage.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Pepper keys in an HSM, which makes them, uses them and never gives them out. */
final class TokenKeystore implements Keystore {
  private final String pin;
  private final String activeKey;
  private final PinGuard guard;
  private final PinGuard.Login<TokenLink> login;
  private final List<TokenKeys> opened = new ArrayList<>();

  /** For a command's changes, so that it logs in once. It ends with the process. */
  private @Nullable TokenLink link;

  TokenKeystore(Path configuration, String pin, String activeKey, PinGuard guard) {
    this.pin = pin;
    this.activeKey = activeKey;
    this.guard = guard;
    this.login = afterFailure -> TokenLink.loggedIn(configuration, pin, afterFailure);
  }

  @Override
  public PepperKeys keys() {
    TokenKeys keys = explained(() -> new TokenKeys(this::connect, activeKey));
    opened.add(keys);
    return new PepperKeys(keys);
  }

  @Override
  public void disconnect() {
    opened.forEach(TokenKeys::close);
    opened.clear();
  }

  @Override
  public void logIn() {
    guard.insist(login).close();
  }

  @Override
  public KeyLabels labels() {
    return new KeyLabels(ask(Kind.LABELS));
  }

  @Override
  public String add() {
    String id = labels().nextId();
    ask(Kind.ADD, id);
    return id;
  }

  @Override
  public void relabel(String from, String to) {
    ask(Kind.RELABEL, from, to);
  }

  @Override
  public void destroy(String label) {
    ask(Kind.DESTROY, label);
  }

  @Override
  public String password() {
    return pin;
  }

  private TokenLink connect() {
    return guard.logIn(login);
  }

  private List<String> ask(Kind kind, String... words) {
    TokenLink now = link == null ? explained(this::connect) : link;
    link = now;
    return explained(() -> now.ask(kind, words));
  }

  private static <T> T explained(Supplier<T> call) {
    try {
      return call.get();
    } catch (SaltmillException e) {
      throw new IllegalArgumentException(e.getMessage());
    }
  }
}
