#include "select/ask/offers.h"

#include <pthread.h>

#include "base/message.h"
#include "base/text.h"

typedef struct Kept {
  Arena *arena;
  struct Kept *older;
  const char *checkout;
  Offer offer;
} Kept;

struct Offers {
  Arena *arena;
  pthread_mutex_t lock;
  Kept *newest;
};

// With all that are older.
static void release(void *first) {
  for (Kept *kept = first, *older; kept; kept = older) {
    older = kept->older;
    arena_free(kept->arena);
  }
}

Offers *offers_new(void) {
  Arena *arena = arena_new();
  Offers *offers = ARENA_NEW(arena, Offers);
  offers->arena = arena;
  pthread_mutex_init(&offers->lock, NULL);
  return offers;
}

void offers_free(Offers *offers) {
  release(offers->newest);
  pthread_mutex_destroy(&offers->lock);
  arena_free(offers->arena);
}

static Kept *detach(Offers *offers, const char *checkout) {
  Kept **link = &offers->newest;
  while (*link && !text_equal((*link)->checkout, checkout))
    link = &(*link)->older;
  Kept *kept = *link;
  if (kept) {
    *link = kept->older;
    kept->older = NULL;
  }
  return kept;
}

static void drop_oldest(Kept *newest) {
  Kept *last = newest;
  size_t tests = last->offer.left_out.count;
  for (size_t count = 1; last->older && count < OFFERS_KEPT; count++) {
    tests += last->older->offer.left_out.count;
    if (tests > OFFERED_TESTS_KEPT)
      break;
    last = last->older;
  }
  release(last->older);
  last->older = NULL;
}

void offers_put(Offers *offers, const char *checkout, Offer offer) {
  Arena *arena = arena_new();
  Kept *kept = ARENA_NEW(arena, Kept);
  *kept = (Kept){arena, .checkout = text_copy(arena, checkout),
                 .offer.nothing_to_run = offer.nothing_to_run};
  LIST_EACH (decision, offer.left_out)
    LIST_PUSH(arena, &kept->offer.left_out, message_copy(arena, *decision));
  pthread_mutex_lock(&offers->lock);
  release(detach(offers, checkout));
  kept->older = offers->newest;
  offers->newest = kept;
  drop_oldest(kept);
  pthread_mutex_unlock(&offers->lock);
}

Offer offers_take(Offers *offers, const char *checkout, Arena *arena) {
  pthread_mutex_lock(&offers->lock);
  Kept *kept = detach(offers, checkout);
  pthread_mutex_unlock(&offers->lock);
  arena_defer(arena, release, kept);
  return kept ? kept->offer : (Offer){0};
}
