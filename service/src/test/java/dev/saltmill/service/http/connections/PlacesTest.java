package dev.saltmill.service.http.connections;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.service.http.connections.Places.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Eight places, of which six can be kept. */
class PlacesTest {
  private final AtomicInteger counted = new AtomicInteger();
  private final Places places = new Places(8, counted::incrementAndGet);
  private final List<String> lost = new ArrayList<>();

  private List<Place> take(String name, int count) {
    return IntStream.range(0, count).mapToObj(n -> places.take(() -> lost.add(name + n))).toList();
  }

  private void keep(String caller, int count) {
    take(caller, count).forEach(place -> place.keepFor(caller));
  }

  private List<String> lostToAFlood() {
    take("stranger", 100);
    return lost.stream().filter(name -> !name.startsWith("stranger")).toList();
  }

  @Test
  void aNewcomerTakesTheOldestPlaceThatIsNotKept() {
    keep("shop", 2);
    take("a", 6);
    assertThat(lost).isEmpty();

    take("b", 2);

    assertThat(lost).containsExactly("a0", "a1");
    assertThat(counted).hasValue(2);
  }

  @Test
  void aQuarterAreNeverKept() {
    keep("shop", 8);

    assertThat(lostToAFlood()).containsExactly("shop6", "shop7");
  }

  @Test
  void aCallerWithEveryPlaceGivesWayUntilTheSharesAreEqual() {
    keep("greedy", 6);
    keep("shop", 2);
    take("late", 2).forEach(place -> place.keepFor("shop"));

    assertThat(lostToAFlood()).containsExactlyInAnyOrder("greedy0", "greedy1", "greedy2", "late1");
  }

  @Test
  void aCallerCannotTakeTheFewOfAnother() {
    keep("shop", 2);
    IntStream.range(0, 50).forEach(i -> keep("greedy", 1));

    assertThat(lostToAFlood()).containsOnly("greedy0");
  }

  @Test
  void aPlaceThatIsLeftIsFreeAndCanBeKeptAgain() {
    List<Place> first = take("first", 8);
    first.forEach(place -> place.keepFor("shop"));
    first.forEach(Place::leave);
    first.forEach(Place::leave);

    keep("shop", 8);

    assertThat(lost).isEmpty();
    assertThat(lostToAFlood()).containsExactly("shop6", "shop7");
  }

  @Test
  void aKeyThatComesTooLateBringsNoPlaceBack() {
    Place late = take("late", 1).get(0);
    take("a", 8);

    late.keepFor("shop");
    take("b", 1);

    assertThat(lost).containsExactly("late0", "a0");
  }
}
