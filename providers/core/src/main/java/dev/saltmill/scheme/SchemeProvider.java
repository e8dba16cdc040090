package dev.saltmill.scheme;

import java.security.InvalidParameterException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JCA provider of schemes. Each is offered as a {@value #SERVICE_TYPE}, because Oracle's JDK
 * loads a {@code SecretKeyFactory} only from a signed jar, and as a {@code SecretKeyFactory} too.
 *
 * <p>A plug-in lists its subclass in {@code META-INF/services/dev.saltmill.scheme.SchemeProvider}.
 */
public abstract class SchemeProvider extends Provider {

  /**
   * The JCA service type of schemes. A service's algorithm is the scheme's id, and its instance an
   * {@link Offer}.
   */
  public static final String SERVICE_TYPE = "PasswordScheme";

  private static final long serialVersionUID = 1;
  private static final Pattern ID = Pattern.compile("[a-z0-9-]{1,32}");
  private static final Pattern PARAMETER = Pattern.compile("[a-z][a-z0-9-]{0,31}");
  private static final List<String> RESERVED_IDS =
      List.of("saltmill", "pepper", "relief", "recipe");
  private static final List<String> RESERVED_PARAMETERS =
      List.of("l", "s", "ad", "keyid", "via", "nf", "relief", "replace");

  /**
   * Starts with nothing on offer. A plug-in also needs a public constructor without arguments.
   *
   * @param name what the provider order calls it
   */
  protected SchemeProvider(String name, String version, String info) {
    super(name, version, info);
  }

  /**
   * This provider as the operator's plug-in settings would have it. Every plug-in is given all of
   * them, so start a setting's name with your own.
   */
  public SchemeProvider configured(Map<String, String> settings) {
    return this;
  }

  /**
   * Offers an engine for a scheme. It serves only once it has given the known answer.
   *
   * @throws IllegalArgumentException if a stored hash could not hold the id or a parameter's name
   */
  protected final void offer(Scheme scheme, Engine engine) {
    checkName(scheme, scheme.id(), ID, RESERVED_IDS);
    scheme
        .parameters()
        .forEach(parameter -> checkName(scheme, parameter.name(), PARAMETER, RESERVED_PARAMETERS));
    var offer = new Offer(scheme, engine);
    putService(new Offered(this, SERVICE_TYPE, Offer.class, offer));
    if (scheme.derivesKeys()) {
      putService(new Offered(this, "SecretKeyFactory", SchemeKeyFactory.class, offer));
    }
  }

  /** A hash with such a name could be written but never read. */
  private static void checkName(Scheme scheme, String name, Pattern shape, List<String> reserved) {
    if (!shape.matcher(name).matches() || reserved.contains(name)) {
      throw new IllegalArgumentException(
          "the scheme %s cannot use the name %s; it must match %s and be none of %s"
              .formatted(scheme.id(), name, shape, reserved));
    }
  }

  private static final class Offered extends Service {
    private final Offer offer;

    Offered(Provider provider, String type, Class<?> made, Offer offer) {
      super(provider, type, offer.scheme().id(), made.getName(), null, null);
      this.offer = offer;
    }

    @Override
    public Object newInstance(@Nullable Object parameter) throws NoSuchAlgorithmException {
      if (parameter != null) {
        throw new InvalidParameterException("a " + getType() + " takes no constructor parameter");
      }
      if (getType().equals(SERVICE_TYPE)) {
        return offer;
      }
      if (!offer.scheme().knownAnswer().isGivenBy(offer.scheme(), offer.engine())) {
        throw new NoSuchAlgorithmException(
            getProvider().getName() + " failed the known-answer test of " + getAlgorithm());
      }
      return new SchemeKeyFactory(offer);
    }
  }
}
