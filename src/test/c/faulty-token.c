// A PKCS#11 module that passes every call to SoftHSM, but has the fault that a file in the folder
// $TOKEN_FAULTS is named for. Each login adds a byte to the file "logins" there.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Every argument and result that matters here is a CK_ULONG or a pointer.
typedef unsigned long word;
typedef word (*function)(word, word, word, word, word);

// CK_FUNCTION_LIST of version 2.40, and the places in it.
typedef struct {
  unsigned char version[2];
  function at[68];
} function_list;
enum { INITIALIZE = 0, TOKEN_INFO = 6, LOGIN = 18, LOGOUT = 19, ENCRYPT = 30, DECRYPT = 34 };
enum { CKR_GENERAL_ERROR = 0x05, CKR_DEVICE_ERROR = 0x30, CKR_DEVICE_REMOVED = 0x32 };
enum { CKF_USER_PIN_COUNT_LOW = 0x10000, CKF_USER_PIN_FINAL_TRY = 0x20000 };

// The start of CK_TOKEN_INFO.
typedef struct {
  char names[96];
  word flags;
} token_info;

static function_list *real, ours;
static int folder;
static atomic_bool removed;
static atomic_uint calls;

static bool has(const char *fault) { return faccessat(folder, fault, F_OK, 0) == 0; }

static bool once(const char *fault) { return unlinkat(folder, fault, 0) == 0; }

static word initialize(word a, word b, word c, word d, word e) {
  (void)!write(STDOUT_FILENO, "a vendor's banner", 17);
  while (has("hang")) usleep(20000);
  return has("gone") ? CKR_DEVICE_REMOVED : real->at[INITIALIZE](a, b, c, d, e);
}

static word describe(word a, word b, word c, word d, word e) {
  word result = real->at[TOKEN_INFO](a, b, c, d, e);
  token_info *info = (token_info *)b;
  // A token need not report failed logins.
  if (has("silent")) info->flags &= ~(word)CKF_USER_PIN_COUNT_LOW;
  if (has("final")) info->flags |= CKF_USER_PIN_FINAL_TRY;
  return result;
}

static word login(word a, word b, word c, word d, word e) {
  int file = openat(folder, "logins", O_WRONLY | O_APPEND | O_CREAT, 0600);
  (void)!write(file, ".", 1);
  close(file);
  return real->at[LOGIN](a, b, c, d, e);
}

// The real call comes first, so that the session's operation ends as it would after an error.
static word spoil(word session, word result) {
  // As over a dead connection: this call never returns, even when the token is back.
  if (has("hang"))
    for (;;) pause();
  if (once("crash")) raise(SIGKILL);
  if (once("logout")) real->at[LOGOUT](session, 0, 0, 0, 0);
  // As with many libraries, only a new C_Initialize finds the token again.
  if (has("gone")) removed = true;
  if (removed) return CKR_DEVICE_REMOVED;
  if (has("general")) return CKR_GENERAL_ERROR;
  return has("flaky") && calls++ % 3 == 0 ? CKR_DEVICE_ERROR : result;
}

static word encrypt_once(word a, word b, word c, word d, word e) {
  return spoil(a, real->at[ENCRYPT](a, b, c, d, e));
}

static word decrypt_once(word a, word b, word c, word d, word e) {
  word result = spoil(a, real->at[DECRYPT](a, b, c, d, e));
  return once("hiccup") ? CKR_GENERAL_ERROR : result;
}

word C_GetFunctionList(function_list **list) {
  word (*get)(function_list **) = dlsym(dlopen(SOFTHSM, RTLD_NOW), "C_GetFunctionList");
  word result = get(&real);
  folder = open(getenv("TOKEN_FAULTS"), O_DIRECTORY);
  ours = *real;
  ours.at[INITIALIZE] = initialize;
  ours.at[TOKEN_INFO] = describe;
  ours.at[LOGIN] = login;
  ours.at[ENCRYPT] = encrypt_once;
  ours.at[DECRYPT] = decrypt_once;
  *list = &ours;
  return result;
}
