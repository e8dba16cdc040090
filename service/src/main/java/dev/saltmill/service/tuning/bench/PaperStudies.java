package dev.saltmill.service.tuning.bench;

import dev.saltmill.research.polypasshash.Form;
import dev.saltmill.research.polypasshash.Policy;
import dev.saltmill.service.common.Refusal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The papers' comparisons, at costs that fit a small machine. */
public final class PaperStudies {
  /** The survey's time against memory. Each Catena has a line, as its two garlics must agree. */
  private static final List<String> SURVEY =
      List.of(
          "argon2id:m=1024/8192/65536,t=1,p=1",
          "scrypt:ln=10/13/16,r=8,p=1",
          "yescrypt:n=1024/8192/65536,r=8",
          "argon-v1:t-cost=3,m-cost=1024/8192/65536",
          "battcrypt:t-cost=0,m-cost=7/10/13",
          "parallel:t-cost=10/14",
          "pomelo:t-cost=0,m-cost=7/10/13",
          "pufferfish:t-cost=0,m-cost=9/10/11",
          "lyra2-blake2b:t-cost=1,n-rows=43/341/2731",
          "lyra2-blamka:t-cost=1,n-rows=43/341/2731",
          "makwa:work-factor=4096/32768",
          "balloon-sha256:s-cost=32768/262144,t-cost=1",
          "balloon-m-sha256:s-cost=32768/262144,t-cost=1,p-cost=1",
          "aesctr-f:pmem=32768/262144/2097152,ptime=1",
          "aesctr-i:pmem=32768/262144/2097152,ptime=1",
          "catena-dragonfly:lambda=1,min-garlic=14,garlic=14",
          "catena-dragonfly:lambda=1,min-garlic=17,garlic=17",
          "catena-dragonfly:lambda=1,min-garlic=20,garlic=20",
          "catena-dragonfly-full:lambda=1,min-garlic=14,garlic=14",
          "catena-dragonfly-full:lambda=1,min-garlic=17,garlic=17",
          "catena-dragonfly-full:lambda=1,min-garlic=20,garlic=20",
          // Its time grows faster than its memory, so it stops sooner, as PHOTON does.
          "catena-butterfly:lambda=1,min-garlic=13,garlic=13",
          "catena-butterfly:lambda=1,min-garlic=16,garlic=16",
          "catena-butterfly:lambda=1,min-garlic=18,garlic=18",
          "catena-butterfly-full:lambda=1,min-garlic=13,garlic=13",
          "catena-butterfly-full:lambda=1,min-garlic=16,garlic=16",
          "catena-v1-sha512:lambda=1,min-garlic=14,garlic=14",
          "catena-v1-sha512:lambda=1,min-garlic=17,garlic=17",
          "catena-v1-sha512:lambda=1,min-garlic=20,garlic=20",
          "catena-v1-blake2b:lambda=1,min-garlic=14,garlic=14",
          "catena-v1-blake2b:lambda=1,min-garlic=17,garlic=17",
          "catena-v1-blake2b:lambda=1,min-garlic=20,garlic=20",
          "catena-v1-photon256:lambda=1,min-garlic=15,garlic=15",
          "catena-v1-photon256:lambda=1,min-garlic=17,garlic=17");

  /** LightPolyPHS's table 3 has 18, 20 and 21, and uses the first in its stores. */
  private static final List<Integer> GARLICS = List.of(13, 15, 16);

  private PaperStudies() {}

  /** The plan of the paper that is named or, if none is, of the axes. */
  public static StudyPlan orGrid(
      @Nullable String paper, List<String> axes, boolean researchEnabled) {
    if (paper == null) {
      return new StudyPlan(axes, List.of());
    }
    if (!axes.isEmpty()) {
      throw Refusal.badRequest("give --study or --grid, not both");
    }
    StudyPlan plan = named(paper);
    if (!researchEnabled) {
      throw Refusal.badRequest(
          "the study " + paper + " runs research schemes; set SALTMILL_RESEARCH_ENABLED=true");
    }
    return plan;
  }

  static StudyPlan named(String name) {
    return switch (name) {
      case "lightpolyphs" -> lightPolyPhs();
      case "survey" -> new StudyPlan(SURVEY, List.of());
      default -> throw Refusal.badRequest("there is no such study; choose lightpolyphs or survey");
    };
  }

  private static StudyPlan lightPolyPhs() {
    // Like the Catenas, scrypt has about a 32nd of the paper's memory.
    Stream<String> classics =
        Stream.of("pbkdf2-sha256:i=1000/2048/4096/10000", "bcrypt:cost=12", "scrypt:ln=14,r=8,p=1");
    Stream<String> catenas =
        Stream.of("blake2b", "sha512", "photon256")
            .flatMap(hash -> GARLICS.stream().map(garlic -> catena(hash, garlic)));
    List<Policy> stores =
        Stream.of(Form.values())
            .flatMap(form -> Stream.of(1, 2, 4).map(shares -> Policy.of(form, shares)))
            .map(policy -> policy.withGarlic(GARLICS.get(0)))
            .toList();
    return new StudyPlan(Stream.concat(classics, catenas).toList(), stores);
  }

  private static String catena(String hash, int garlic) {
    return "catena-v1-%s:lambda=3,min-garlic=%s,garlic=%s".formatted(hash, garlic, garlic);
  }
}
