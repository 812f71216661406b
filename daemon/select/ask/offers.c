#include "select/ask/offers.h"

#include <pthread.h>

#include "base/message.h"

typedef struct Kept {
  Arena *arena;
  Offer offer;
} Kept;

struct Offers {
  Arena *arena;
  pthread_mutex_t lock;
  Table kept; // By checkout; NULL once it is taken.
};

static void release(void *kept) {
  if (kept)
    arena_free(((Kept *)kept)->arena);
}

Offers *offers_new(void) {
  Arena *arena = arena_new();
  Offers *offers = ARENA_NEW(arena, Offers);
  offers->arena = arena;
  pthread_mutex_init(&offers->lock, NULL);
  return offers;
}

void offers_free(Offers *offers) {
  TABLE_EACH (entry, offers->kept)
    release(entry->value);
  pthread_mutex_destroy(&offers->lock);
  arena_free(offers->arena);
}

static Kept *exchange(Offers *offers, const char *checkout, Kept *next) {
  pthread_mutex_lock(&offers->lock);
  Kept *last = table_get(&offers->kept, checkout);
  if (last || next)
    table_put(offers->arena, &offers->kept, checkout, next);
  pthread_mutex_unlock(&offers->lock);
  return last;
}

void offers_put(Offers *offers, const char *checkout, Offer offer) {
  Arena *arena = arena_new();
  Kept *kept = ARENA_NEW(arena, Kept);
  *kept = (Kept){arena, {.nothing_to_run = offer.nothing_to_run}};
  LIST_EACH (decision, offer.left_out)
    LIST_PUSH(arena, &kept->offer.left_out, message_copy(arena, *decision));
  release(exchange(offers, checkout, kept));
}

Offer offers_take(Offers *offers, const char *checkout, Arena *arena) {
  Kept *kept = exchange(offers, checkout, NULL);
  arena_defer(arena, release, kept);
  return kept ? kept->offer : (Offer){0};
}
