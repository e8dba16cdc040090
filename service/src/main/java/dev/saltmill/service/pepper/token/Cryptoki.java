package dev.saltmill.service.pepper.token;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.Provider;
import java.security.ProviderException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * The PKCS#11 calls that the JDK's provider has but does not publish. Its KeyStore will not do: it
 * refuses a whole token in which any two keys share a label, cannot change a label, and does not
 * show whether a login has failed. A call that fails throws a {@link ProviderException}.
 */
final class Cryptoki {
  private static final String PACKAGE = "sun.security.pkcs11";

  /** What a JVM that uses this class must be started with. */
  static final List<String> JAVA_OPTIONS =
      Stream.of(PACKAGE, PACKAGE + ".wrapper")
          .map(name -> "--add-opens=jdk.crypto.cryptoki/" + name + "=ALL-UNNAMED")
          .toList();

  private static final long CKA_CLASS = 0x0;
  private static final long CKA_TOKEN = 0x1;
  private static final long CKA_PRIVATE = 0x2;
  private static final long CKA_LABEL = 0x3;
  private static final long CKA_KEY_TYPE = 0x100;
  private static final long CKA_VALUE_LEN = 0x161;
  private static final long CKO_SECRET_KEY = 0x4;
  private static final long CKK_AES = 0x1f;
  private static final long HANDLES_AT_ONCE = 100;

  private final Object library;
  private final Object slot;
  private final Object session;
  private final Object sessionId;

  Cryptoki(Provider provider) {
    Object token = call(provider, "getToken");
    if (token == null) {
      throw new ProviderException("its slot is empty");
    }
    this.library = requireNonNull(field(provider, "p11"));
    this.slot = requireNonNull(field(provider, "slotID"));
    this.session = get(token, "getObjSession");
    this.sessionId = get(session, "id");
  }

  /** The flags of CK_TOKEN_INFO, which need no login. */
  long flags() {
    return (long) requireNonNull(field(get(library, "C_GetTokenInfo", slot), "flags"));
  }

  /** The handles of the AES keys that have a label, by label. */
  Map<String, List<Long>> aesKeys() {
    Map<Long, Object> template =
        Map.of(CKA_TOKEN, true, CKA_CLASS, CKO_SECRET_KEY, CKA_KEY_TYPE, CKK_AES);
    var handles = new ArrayList<Long>();
    call(library, "C_FindObjectsInit", sessionId, attributes(template));
    long[] found;
    do {
      found = (long[]) get(library, "C_FindObjects", sessionId, HANDLES_AT_ONCE);
      LongStream.of(found).forEach(handles::add);
    } while (found.length > 0);
    call(library, "C_FindObjectsFinal", sessionId);
    var byLabel = new TreeMap<String, List<Long>>();
    for (long handle : handles) {
      if (attribute(handle, CKA_LABEL) instanceof char[] label) {
        byLabel.computeIfAbsent(new String(label), unused -> new ArrayList<>()).add(handle);
      }
    }
    return byLabel;
  }

  /** An AES key as the provider's ciphers take it. */
  SecretKey key(long handle) {
    int bits = attribute(handle, CKA_VALUE_LEN) instanceof Long bytes ? 8 * bytes.intValue() : 0;
    Object none = attributes(Map.of());
    return (SecretKey) get(type("P11Key"), "secretKey", session, handle, "AES", bits, none);
  }

  /** Makes a key that the provider generated outlast the session. */
  void keep(SecretKey key, String label) {
    Object template = attributes(Map.of(CKA_TOKEN, true, CKA_PRIVATE, true, CKA_LABEL, label));
    call(library, "C_CopyObject", sessionId, get(key, "getKeyID"), template);
    call(key, "releaseKeyID");
  }

  void relabel(long handle, String label) {
    call(library, "C_SetAttributeValue", sessionId, handle, attributes(Map.of(CKA_LABEL, label)));
  }

  void destroy(long handle) {
    call(library, "C_DestroyObject", sessionId, handle);
  }

  private @Nullable Object attribute(long handle, long type) {
    Object[] asked = attributes(Map.of(type, 0L));
    call(library, "C_GetAttributeValue", sessionId, handle, asked);
    return field(asked[0], "pValue");
  }

  private static Object[] attributes(Map<Long, Object> values) {
    Class<?> type = type("wrapper.CK_ATTRIBUTE");
    var made = new ArrayList<Object>();
    try {
      for (Map.Entry<Long, Object> one : values.entrySet()) {
        made.add(
            type.getConstructor(long.class, Object.class)
                .newInstance(one.getKey(), one.getValue()));
      }
    } catch (ReflectiveOperationException e) {
      throw unknownJava(e.toString());
    }
    return made.toArray((Object[]) Array.newInstance(type, 0));
  }

  private static Class<?> type(String name) {
    try {
      return Class.forName(PACKAGE + "." + name);
    } catch (ClassNotFoundException e) {
      throw unknownJava(name);
    }
  }

  private static @Nullable Object field(Object of, String name) {
    Field field = ReflectionUtils.findField(of.getClass(), name);
    if (field == null) {
      throw unknownJava(name);
    }
    field.setAccessible(true);
    return ReflectionUtils.getField(field, of);
  }

  private static Object get(Object target, String name, Object... arguments) {
    return requireNonNull(call(target, name, arguments));
  }

  /** The target of a static method is its class. */
  private static @Nullable Object call(Object target, String name, Object... arguments) {
    Class<?> type = target instanceof Class<?> itself ? itself : target.getClass();
    Method method =
        Stream.of(ReflectionUtils.getAllDeclaredMethods(type))
            .filter(one -> one.getName().equals(name))
            .filter(one -> one.getParameterCount() == arguments.length)
            .findFirst()
            .orElseThrow(() -> unknownJava(name));
    method.setAccessible(true);
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw new ProviderException(e.getCause());
    } catch (IllegalAccessException e) {
      throw unknownJava(name);
    }
  }

  private static IllegalArgumentException unknownJava(String missing) {
    return new IllegalArgumentException(
        "this Java's PKCS#11 provider lacks " + missing + "; use OpenJDK 17 or 25");
  }
}
