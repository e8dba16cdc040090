package dev.saltmill.service.database;

import dev.saltmill.service.common.Refusal;

/** The database cannot do the work now. Work that ends so may have taken effect all the same. */
public final class DatabaseDown extends Refusal {
  private static final long serialVersionUID = 1;

  DatabaseDown(String advice) {
    super(Code.DATABASE_UNAVAILABLE, advice + ", and try again");
  }
}
