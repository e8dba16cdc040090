package dev.saltmill.internal.recipe;

import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Scheme;
import dev.saltmill.scheme.Setting;
import java.util.List;
import java.util.concurrent.Executor;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.macs.HMac;
import org.bouncycastle.crypto.params.KeyParameter;

/** A one-way function of a recipe, with its numbers filled in. */
sealed interface Hasher {
  int outputBytes();

  /** The work for arguments of this length in all, besides that of any engine. */
  double work(int argumentBytes);

  byte[] apply(List<byte[]> arguments, Catalog catalog, Executor spareCores);

  record Plain(Digest digest) implements Hasher {
    @Override
    public int outputBytes() {
      return digest.outputBytes;
    }

    @Override
    public double work(int argumentBytes) {
      return 1 + argumentBytes / 128.0;
    }

    @Override
    public byte[] apply(List<byte[]> arguments, Catalog catalog, Executor spareCores) {
      return digest.of(arguments.get(0));
    }
  }

  record Hmac(Digest digest) implements Hasher {
    @Override
    public int outputBytes() {
      return digest.outputBytes;
    }

    @Override
    public double work(int argumentBytes) {
      return 8 + argumentBytes / 64.0;
    }

    @Override
    public byte[] apply(List<byte[]> arguments, Catalog catalog, Executor spareCores) {
      var hmac = new HMac(digest.lightweight());
      hmac.init(new KeyParameter(arguments.get(0)));
      hmac.update(arguments.get(1), 0, arguments.get(1).length);
      byte[] tag = new byte[outputBytes()];
      hmac.doFinal(tag, 0);
      return tag;
    }
  }

  /** PBKDF2 over a digest for which no provider has it. */
  record RarePbkdf2(Digest digest, int iterations, int outputBytes) implements Hasher {
    @Override
    public double work(int argumentBytes) {
      double blocks = Math.ceil((double) outputBytes / digest.outputBytes);
      return blocks * (4.0 * iterations + 8 + argumentBytes / 64.0);
    }

    @Override
    public byte[] apply(List<byte[]> arguments, Catalog catalog, Executor spareCores) {
      var generator = new PKCS5S2ParametersGenerator(digest.lightweight());
      generator.init(arguments.get(0), arguments.get(1), iterations);
      return ((KeyParameter) generator.generateDerivedParameters(8 * outputBytes)).getKey();
    }
  }

  /** A scheme of the catalog, on whichever engine serves it. It takes a password and a salt. */
  record OnEngine(Scheme scheme, Parameters parameters, int outputBytes) implements Hasher {
    Setting setting(byte[] salt) {
      return new Setting(scheme.id(), parameters, salt, outputBytes).validFor(scheme);
    }

    /** A scheme's own price leaves out its salt, which PBKDF2 reads for each block of output. */
    @Override
    public double work(int argumentBytes) {
      return (1 + outputBytes / 20.0) * (8 + argumentBytes / 64.0);
    }

    @Override
    public byte[] apply(List<byte[]> arguments, Catalog catalog, Executor spareCores) {
      return catalog
          .serve(scheme.id())
          .engine()
          .derive(setting(arguments.get(1)), new Input(arguments.get(0), new byte[0], spareCores));
    }
  }
}
