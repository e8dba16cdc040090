/** Password hashing, verifying and upgrading. The exported packages are the whole API. */
module dev.saltmill {
  requires org.apache.commons.codec;
  requires org.bouncycastle.provider;
  requires transitive org.jspecify;

  exports dev.saltmill;
  exports dev.saltmill.error;
  exports dev.saltmill.format;
  exports dev.saltmill.pepper;
  exports dev.saltmill.provider;
  exports dev.saltmill.rom;
  exports dev.saltmill.scheme;
  exports dev.saltmill.sharing;

  uses dev.saltmill.format.Format;
  uses dev.saltmill.scheme.SchemeProvider;
}
