/* Makes a program its own host, as records.HostTurn describes. The dynamic linker preloads it.
 *
 * It takes over where the C library would start the program: the shared libraries are linked, which is most of
 * what a start costs, and none of the program's own code has run, not even a constructor. Each turn is a fork
 * that goes on from there. It uses no heap and has a stack of its own, so the program finds both untouched by it.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#if !defined(__GLIBC__) || !(defined(__x86_64__) || defined(__aarch64__))
#error "elsewhere, programs start in another way"
#endif

enum { REQUESTS = 3, REPLIES = 4, MOST_WORDS = 64 };

static int (*start)(void *, int, char **, void *, void *, void *, void *);
static ucontext_t program, host;
static char stack[1 << 16], request[1 << 14];
static char *words[MOST_WORDS + 1];
static int count;

static void reply(const char *line) {
    if (write(REPLIES, line, strlen(line)) < 0) _exit(1);
}

static int digit(char hex) { return hex <= '9' ? hex - '0' : hex - 'a' + 10; }

/* Each argument comes as `x` and its bytes in hex, and is decoded in place. A request that is too long ends us. */
static void read_request(void) {
    size_t size = 0;
    do {
        ssize_t got = read(REQUESTS, request + size, sizeof request - size);
        if (got <= 0) _exit(0);
        size += got;
    } while (request[size - 1] != '\n');
    count = 1;
    for (char *from = request, *to = request; from < request + size && *from == 'x'; from++) {
        if (count == MOST_WORDS) _exit(0);
        words[count++] = to;
        for (from++; *from > ' '; from += 2) *to++ = digit(from[0]) << 4 | digit(from[1]);
        *to++ = 0;
    }
    words[count] = NULL;
}

/* Returns only in a fork. */
static void serve(void) {
    *(void **)&start = dlsym(RTLD_NEXT, "__libc_start_main");
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
    for (;;) {
        read_request();
        pid_t child = fork();
        if (child == 0) break;
        int status;
        struct rusage used;
        if (child < 0 || wait4(child, &status, 0, &used) < 0) _exit(1);
        long micros = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000;
        micros += used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        int code = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
        char line[96];
        snprintf(line, sizeof line, "%d %lde-6 %ld done\n", code, micros, used.ru_maxrss * 1024);
        reply(line);
    }
    close(REQUESTS);
    close(REPLIES);
}

int __libc_start_main(void *entry, int argc, char **argv, void *init, void *fini, void *linker_fini, void *stack_end) {
    (void)argc;
    words[0] = argv[0];
    getcontext(&host);
    host.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    host.uc_link = &program;
    makecontext(&host, serve, 0);
    swapcontext(&program, &host);
    return start(entry, count, words, init, fini, linker_fini, stack_end);
}
