package dev.saltmill.service.tuning.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The files that a study is written to; null for a form that is not wanted. */
public record StudyFiles(@Nullable Path csv, @Nullable Path json, @Nullable Path html) {
  void save(Study study) throws IOException {
    save(study, StudyFormat.CSV, csv);
    save(study, StudyFormat.JSON, json);
    save(study, StudyFormat.HTML, html);
  }

  private static void save(Study study, StudyFormat format, @Nullable Path file)
      throws IOException {
    if (file != null) {
      Files.writeString(file, format.write(study));
    }
  }
}
