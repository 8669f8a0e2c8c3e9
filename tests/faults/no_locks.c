/* Preloaded, this makes each folder named "nfs" refuse locks, with the error in NO_LOCKS. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <linux/fcntl.h>

static int refuses(int descriptor)
{
    char link[40], path[4096] = "";

    sprintf(link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, path, sizeof path - 1) < 0 || !strstr(path, "/nfs/"))
        return 0;
    errno = atoi(getenv("NO_LOCKS"));
    return 1;
}

int flock(int descriptor, int how)
{
    int (*real)(int, int) = dlsym(RTLD_NEXT, "flock");

    return refuses(descriptor) ? -1 : real(descriptor, how);
}

int fcntl(int descriptor, int command, void *argument)
{
    int (*real)(int, int, ...) = dlsym(RTLD_NEXT, "fcntl");
    int is_lock = command == F_GETLK || command == F_SETLK || command == F_SETLKW;

    return is_lock && refuses(descriptor) ? -1 : real(descriptor, command, argument);
}

int fcntl64(int descriptor, int command, void *argument)
{
    return fcntl(descriptor, command, argument);
}
