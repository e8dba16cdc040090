/*
 * For LD_PRELOAD. Calls on Saltmill's SQLite files wait while the working folder has a file named
 * writes-hang or reads-hang, as they would on a disk that has stopped answering.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void wait_while(const char *flag, int fd) {
  char link[64];
  char path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, "saltmill.db")) {
    while (access(flag, F_OK) == 0) {
      usleep(10000);
    }
  }
}

int fsync(int fd) {
  wait_while("writes-hang", fd);
  return ((int (*)(int))dlsym(RTLD_NEXT, "fsync"))(fd);
}

int fdatasync(int fd) {
  wait_while("writes-hang", fd);
  return ((int (*)(int))dlsym(RTLD_NEXT, "fdatasync"))(fd);
}

/* SQLite may answer a query from its cache, but it always takes a lock on a file first. */
#define LOCKING_CALL(name)                                                           \
  int name(int fd, int command, ...) {                                               \
    va_list arguments;                                                               \
    va_start(arguments, command);                                                    \
    void *argument = va_arg(arguments, void *);                                      \
    va_end(arguments);                                                               \
    wait_while("reads-hang", fd);                                                    \
    return ((int (*)(int, int, ...))dlsym(RTLD_NEXT, #name))(fd, command, argument); \
  }

LOCKING_CALL(fcntl)
LOCKING_CALL(fcntl64)
