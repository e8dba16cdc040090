package dev.saltmill.service.pepper.custodians;

/** Where custodians type their secrets. */
public interface Terminal {
  /** With {@code confirm}, the secret is a new one, and is asked for twice if a person types it. */
  String ask(String prompt, boolean confirm);
}
