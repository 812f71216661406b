#include "claim.h"

#include <regex.h>
#include <stdlib.h>

#include "base/text.h"

// The first group of each is the words that count. A word in code, such as `move()` or `move_to`,
// does not.
static const char BEHAVIOUR_PREFIX[] = "^(feat|feature|fix|bugfix|hotfix)(\\([^)]*\\))?!?:";
static const char STYLE_PREFIX[] = "^(style)(\\([^)]*\\))?:";
static const char REFACTOR_PREFIX[] = "^(refactor|rename|move|cleanup|reformat)\\([^)]*\\)!?:";
static const char CLAIM[] = "\\b(re-?factor(s|ed|ings?)?|renam(es?|ed|ings?)|mov(es?|ed|ing)|"
                            "clean(s|ed|ing)?([[:space:]]+|-)?ups?|re-?format(s|ted|ting)?)\\b"
                            "([^(]|$)";

static const char *find(const char *pattern, const char *text, Arena *arena) {
  regex_t expression;
  if (regcomp(&expression, pattern, REG_EXTENDED | REG_ICASE) != 0)
    abort();
  regmatch_t groups[2];
  bool found = regexec(&expression, text, COUNT_OF(groups), groups, 0) == 0;
  regfree(&expression);
  return found ? text_slice(arena, text + groups[1].rm_so,
                            (size_t)(groups[1].rm_eo - groups[1].rm_so))
               : NULL;
}

const char *claim_find(const char *message, Arena *arena) {
  if (find(BEHAVIOUR_PREFIX, message, arena))
    return NULL;
  const char *const claims[] = {STYLE_PREFIX, REFACTOR_PREFIX, CLAIM};
  const char *words = NULL;
  for (size_t i = 0; !words && i < COUNT_OF(claims); i++)
    words = find(claims[i], message, arena);
  return words;
}
