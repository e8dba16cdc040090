package dev.saltmill.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A SoftHSM token in a folder. Its PIN is {@link Keys#PASSWORD}. */
record SoftHsm(Path folder) {
  private static final Path LIBRARY = Path.of("/usr/lib/softhsm/libsofthsm2.so");

  static SoftHsm in(Path folder) throws IOException {
    Jar.need(Files.exists(LIBRARY), "softhsm2");
    Path tokens = Files.createDirectories(folder.resolve("tokens"));
    Files.writeString(folder.resolve("softhsm2.conf"), "directories.tokendir = " + tokens + "\n");
    var token = new SoftHsm(folder);
    token.create();
    token.loadThrough(LIBRARY);
    return token;
  }

  /** Behind src/test/c/faulty-token.c, which lists the faults that {@link #begin} takes. */
  static SoftHsm faultyIn(Path folder) throws IOException {
    SoftHsm token = in(folder);
    Path module = folder.resolve("faulty.so");
    token.run(
        Stream.of("cc", "-shared", "-fPIC", "-DSOFTHSM=\"" + LIBRARY + "\"", "-o" + module),
        Jar.ROOT.resolve("src/test/c/faulty-token.c").toString(),
        "-ldl");
    token.loadThrough(module);
    return token;
  }

  private void loadThrough(Path module) throws IOException {
    Files.writeString(
        folder.resolve("hsm.cfg"), "name = Test\nlibrary = " + module + "\nslotListIndex = 0\n");
  }

  Jar jar() {
    return jarWithTemporary(folder);
  }

  /** As in a new container, which remembers nothing of earlier starts. */
  Jar freshJar() throws IOException {
    return jarWithTemporary(Files.createTempDirectory(folder, "tmp"));
  }

  private Jar jarWithTemporary(Path temporary) {
    return Keys.in(Jar.in(folder).cheap(), "pkcs11:hsm.cfg")
        .with("SOFTHSM2_CONF", folder.resolve("softhsm2.conf").toString())
        .with("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + temporary)
        .with("TOKEN_FAULTS", folder.toString());
  }

  void create() {
    run(
        Stream.of("softhsm2-util", "--init-token", "--free", "--label", "test"),
        "--pin=" + Keys.PASSWORD,
        "--so-pin=so-pin");
  }

  void delete() {
    run(Stream.of("softhsm2-util", "--delete-token", "--token", "test"));
  }

  /** Runs pkcs11-tool, logged in. */
  String tool(String... arguments) {
    return run(
        Stream.of("pkcs11-tool", "--module=" + LIBRARY, "--login", "--pin=" + Keys.PASSWORD),
        arguments);
  }

  void addKey(String id) {
    tool("--keygen", "--key-type=AES:32", "--sensitive", "--private", "--label=" + id);
  }

  /** By keytool, since pkcs11-tool lets every AES key encrypt. */
  void addWrapOnlyKey(String label) throws IOException {
    Path configuration =
        Files.writeString(
            folder.resolve("wrap.cfg"),
            Files.readString(folder.resolve("hsm.cfg"))
                + "attributes(*, CKO_SECRET_KEY, *) = {\n"
                + "CKA_ENCRYPT = false\n"
                + "CKA_DECRYPT = false\n"
                + "CKA_WRAP = true\n"
                + "}\n");
    run(
        Stream.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString()),
        ("-genseckey -keyalg AES -keysize 256 -keystore NONE -storetype PKCS11 -addprovider"
                + " SunPKCS11"
                + " -providerarg %s -storepass %s -alias %s"
                    .formatted(configuration, Keys.PASSWORD, label))
            .split(" "));
  }

  void begin(String fault) throws IOException {
    Files.createFile(folder.resolve(fault));
  }

  void end(String fault) throws IOException {
    Files.delete(folder.resolve(fault));
  }

  int logins() {
    return Jar.read(folder.resolve("logins")).length();
  }

  private String run(Stream<String> command, String... more) {
    var builder = new ProcessBuilder(Stream.concat(command, Stream.of(more)).toList());
    builder.environment().put("SOFTHSM2_CONF", folder.resolve("softhsm2.conf").toString());
    try {
      Process process = builder.redirectErrorStream(true).start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as(out).isZero();
      return out;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
