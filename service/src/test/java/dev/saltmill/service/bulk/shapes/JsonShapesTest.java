package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.bulk.Users.SALTMILL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.Password;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile;
import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonShapesTest {
  @TempDir private Path folder;

  private ExportFile open(Shape shape, String text) throws IOException {
    return new Samples(folder).open(shape, text.replace('\'', '"'));
  }

  /** The padding moves every token across the ends of the parser's buffers. */
  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\r\n", "\r"})
  void onlyTheHashesChange(String end) throws IOException {
    var random = new Random(16);
    var text =
        new StringBuilder(
            "\ufeff{\"other\":[" + "{\"k\":\"v\"},".repeat(30_000) + "1.50],\"data\":{\"users\":[");
    for (int i = 0; i < 5000; i++) {
      text.append(i == 0 ? "" : "," + end)
          .append(
              "{\"pad\":\"%s🦉\",\"n\":1e3,\"auth\":{\"hash\"%s:%s\"OLD\\/\"},\"id\":%s}"
                  .formatted(
                      "é".repeat(random.nextInt(40)), end, " ".repeat(random.nextInt(3)), i));
    }
    String json = text + "]},\"after\":true}" + end;
    ExportFile file = new Samples(folder).open(Shape.JSON, json, "data.users[].auth.hash", "id");

    assertThat(Samples.rowsOf(file)).hasSize(5000).endsWith("4999=OLD/");
    assertThat(Samples.copyOf(file, "new")).isEqualTo(json.replace("OLD\\/", "new"));
    try (Stream<Part> parts = file.parts()) {
      assertThat(parts.mapToInt(Part::weight).max().orElseThrow()).isLessThan(70_000);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "services.password.bcrypt, emails[0].address, a@b",
    "$.services.password.bcrypt, emails.0.address, a@b",
    "[].services.password.bcrypt, _id, 5f",
    "/services/password/bcrypt, /a.b, 12345678901234567890"
  })
  void columnsArePaths(String hash, String id, String expected) throws IOException {
    String json =
        """
        {"_id":{"$oid":"5f"},"a.b":12345678901234567890,"emails":[{"address":"a@b"}],
         "services":{"password":{"bcrypt":"H"}}}
        """;

    assertThat(Samples.rowsOf(new Samples(folder).open(Shape.JSON, json, hash, id)))
        .containsExactly(expected + "=H");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'id':1,'hash':'a','hash':'b'} | a member twice",
        "{'id':1.0,'hash':'a'} | its id is neither",
        "{'id':1,'hash':['a']} | its hash is neither",
        "{'id':1,'hash':123} | its hash is not a string",
        "'text' | not a JSON object",
        "[1] | not a JSON object"
      })
  void aBadRecordIsLeftAndTheRestAreRead(String record, String fault) throws IOException {
    String json = "[\n" + record + ",{'id':2,'hash':'H'},{'id':3,'hash':null}]";
    ExportFile file = open(Shape.JSON, json);

    assertThat(Samples.rowsOf(file)).hasSize(3).endsWith("2=H", "3=");
    assertThat(Samples.rowsOf(file).get(0)).contains("record 1 at line 2", fault);
    assertThat(Samples.copyOf(file, "H")).isEqualTo(json.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "JSON | {'id':1,'hash':SECRET} | line 2, column",
        "JSON | [{'id':1,'hash':'SECRET | cut off",
        "JSON | [{'id':1,'hash':'SECRET'}, | cut off",
        "JSON | {'id':1,'pw':'SECRET'} | no account in the file has hash",
        "JSON | {'uid':1,'hash':'SECRET'} | no account in the file has id",
        "JSON | {'users':[{'hash':'SECRET'}]} | users[].hash",
        "JSON | `` | is empty",
        "KEYCLOAK | {'realm':'SECRET'} | no list at /users",
        "KEYCLOAK | [{'users':[]},{'users':[]}] | one realm",
        "DJANGO |"
            + " [{'model':'a.user','fields':{'password':''}},{'model':'a.link','fields':{'password':'SECRET'}}]"
            + " | --model"
      })
  void aFileThatCannotBeTrustedStopsTheRun(Shape shape, String json, String message) {
    assertThatThrownBy(() -> Samples.rowsOf(open(shape, "\n" + json)))
        .isInstanceOf(CommandException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("SECRET");
  }

  /** Neither text ends, so reading on would give another message. */
  @Test
  void sizeAndDepthAreBounded() {
    assertThatThrownBy(() -> Samples.rowsOf(open(Shape.JSON, "{'a':" + "[".repeat(100))))
        .hasMessageContainingAll("line 1", "more than 100 deep");
    assertThatThrownBy(() -> Samples.rowsOf(open(Shape.JSON, "\n{'a':'" + "x".repeat(9 << 20))))
        .hasMessageContainingAll("line 2 is too long", "8388608");
  }

  @Test
  void djangosUsersAreFoundAmongItsOtherObjects() throws IOException {
    String users =
        """
        [{"model": "auth.group", "pk": 1, "fields": {"name": "staff"}},
         {"model": "shop.member", "pk": 7, "fields": {"password": "OLD", "username": "ann"}}
        """;
    ExportFile file = open(Shape.DJANGO, users + "]");
    assertThat(Samples.rowsOf(file)).containsExactly("7=OLD");

    String all = users + ",{\"model\":\"shop.link\",\"fields\":{\"password\":\"other\"}}]";
    var columns = new Columns("password", "username", null, Map.of());
    file =
        Shape.DJANGO.open(Files.writeString(file.path(), all), UTF_8, columns, null, "shop.Member");
    assertThat(Samples.rowsOf(file)).containsExactly("ann=OLD");
    assertThat(Samples.copyOf(file, "new")).isEqualTo(all.replace("OLD", "new"));
  }

  /** The key is RFC 6070's second vector. */
  @Test
  void keycloaksOldLayoutIsRead() throws IOException {
    ExportFile file =
        open(
            Shape.KEYCLOAK,
            """
            [{'users':[{'id':'a','credentials':[{'type':'password','algorithm':'pbkdf2',
              'hashedSaltedValue':'6mwBTcctb4zNHtkqzh1B8NjeiVc=','salt':'c2FsdA==','hashIterations':2}]}]}]
            """);
    Row row = file.find("a").orElseThrow();

    var stored = SALTMILL.read(row.hash(), Shape.KEYCLOAK.format().orElseThrow(), row.options());
    assertThat(SALTMILL.planVerify(Password.of("password"), stored).run().valid()).isTrue();
  }

  @Test
  void aMisspelledCredentialTypeIsNotTakenForNoPassword() throws IOException {
    String json = "{'users':[{'id':'a','credentials':[{'type':'Password ','secretData':'x'}]}]}";

    assertThat(Samples.rowsOf(open(Shape.KEYCLOAK, json)).get(0)).contains("type is misspelled");
  }

  @Test
  void firebasesJsonMayStartWithAComment() throws IOException {
    String json = "// users\n{'users':[{'localId':'a','passwordHash':'H','salt':'S'}]}";

    assertThat(Samples.rowsOf(open(Shape.FIREBASE, json))).containsExactly("a=H");
  }

  @Test
  void aListOfHashesNeedsAnIdForEach() throws IOException {
    ExportFile file =
        open(
            Shape.FIREBASE,
            "{'users':[{'passwordHash':'a'},{'localId':'x,y','passwordHash':'b','salt':'c'}]}");

    assertThat(Samples.rowsOf(file).get(0)).contains("--id-column");
    assertThat(Samples.copyOf(file, "m=1,t=1")).isEqualTo("id,hash\r\n\"x,y\",\"m=1,t=1\"\r\n");
  }
}
