package dev.saltmill.internal.schemes;

import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** Argon2 on the heap, for where the native core is not available. */
public record Argon2Java(Argon2 variant) implements Engine {
  @Override
  public byte[] derive(Setting setting, Input input) {
    Parameters parameters = setting.parameters();
    var builder =
        new Argon2Parameters.Builder(variant.type())
            .withVersion(parameters.getInt("v"))
            .withMemoryAsKB(parameters.getInt("m"))
            .withIterations(parameters.getInt("t"))
            .withParallelism(parameters.getInt("p"))
            .withSalt(setting.salt())
            .withSecret(input.secret())
            .withAdditional(setting.associatedData());
    Argon2Parameters built = builder.build();
    try {
      var generator = new Argon2BytesGenerator();
      generator.init(built);
      byte[] tag = new byte[setting.outputBytes()];
      generator.generateBytes(input.password(), tag);
      return tag;
    } finally {
      builder.clear();
      built.clear();
    }
  }

  @Override
  public String kernel() {
    return "Bouncy Castle";
  }
}
