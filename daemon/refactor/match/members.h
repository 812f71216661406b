// members.h: the search that methods and fields share, for what a lone member became.
#pragma once

#include "refactor/match/matcher.h"

// Above zero if `new` may be what `old` became; the likelier, the higher. SCORE_DOUBTFUL makes
// the two no more than a guess.
enum { SCORE_DOUBTFUL = -1 };
typedef double MemberScore(Matcher *matcher, const Entity *old, const Entity *new);

// Pairs the lone members of a kind, the best scores first, in their own classes and across all.
// A member that moved and kept its name may be paired with several.
void members_match_lone(Matcher *matcher, EntityKind kind, MemberScore *score);

// Whether a member of a pair of classes lies next to the matches of the other's neighbours.
bool members_in_same_place(const Entity *old, const Entity *new);

// Whether either of the classes between which a member may have moved names the other.
bool members_are_linked(const Entity *old, const Entity *new);
