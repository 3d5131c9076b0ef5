/* threads.c: a team of threads with one lock. */
#define _GNU_SOURCE

#include "tools/sprig/system.h"

#include <pthread.h>
#include <unistd.h>

enum { MOST_THREADS = 256, THREAD_STACK = 1 << 20 };

uint32_t system_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (uint32_t)MAX(count, 1);
}

struct Lock {
    pthread_mutex_t mutex;
};

typedef struct Team {
    void (*work)(void *shared, Lock *lock);
    void *shared;
    Lock lock;
} Team;

static void *run_member(void *argument)
{
    Team *team = argument;
    team->work(team->shared, &team->lock);
    return NULL;
}

void system_run_threads(uint32_t count, void (*work)(void *shared, Lock *lock), void *shared)
{
    Team team = { work, shared, { PTHREAD_MUTEX_INITIALIZER } };
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK); /* musl's default is less than the library needs */
    uint32_t started = 0;
    while (started + 1 < MIN(count, MOST_THREADS) &&
           !pthread_create(&threads[started], &attributes, run_member, &team))
        started++;
    pthread_attr_destroy(&attributes);
    run_member(&team);
    while (started)
        pthread_join(threads[--started], NULL);
}

void system_lock(Lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void system_unlock(Lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}
