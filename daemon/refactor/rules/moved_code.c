// moved_code.c: statements that went from one method to another which it need not call.
#include "base/text.h"
#include "refactor/rules/rules.h"

// Fewer statements than this are alike by chance.
enum { MOVED_MINIMUM = 2, MOVED_TO_NEW_MINIMUM = 6, TELLING_WORD_COUNT = 3 };

// The statements that one member lost and another of its class gained.
typedef struct Flow {
  const Entity *sides[SIDE_COUNT];
  StatementPairList pairs;
} Flow;

typedef LIST(Flow *) FlowList;

// The statements of a method that nothing accounts for.
static StatementList loose_statements(const Findings *findings, const Entity *method,
                                      const Table *helpers) {
  if (method->match)
    return method->pair->body->unmatched[method->side];
  if (table_find(helpers, (Bytes){(const uint8_t *)&method, sizeof method}))
    return (StatementList){0};
  return body_of(method, findings->arena)->statements;
}

static Bytes key_of(const Statement *statement) {
  return (Bytes){(const uint8_t *)&statement->hash, sizeof statement->hash};
}

// A statement's hash to the statement, or to NULL if several have it.
static Table index_gained(const Findings *findings, const Entity *class, const Table *helpers) {
  Table gained = {0};
  LIST_EACH (method, class->methods) {
    StatementList statements = loose_statements(findings, *method, helpers);
    LIST_EACH (statement, statements) {
      bool is_repeat = table_find(&gained, key_of(*statement));
      if ((*statement)->phrase.words.count >= TELLING_WORD_COUNT)
        table_enter(findings->arena, &gained, key_of(*statement))->value =
            is_repeat ? NULL : (void *)*statement;
    }
  }
  return gained;
}

static FlowList flows_from(const Findings *findings, const Entity *method, const Table *gained,
                           const Table *helpers) {
  Arena *arena = findings->arena;
  FlowList flows = {0};
  Table numbers = {0};
  StatementList statements = loose_statements(findings, method, helpers);
  LIST_EACH (statement, statements) {
    const TableEntry *entry = table_find(gained, key_of(*statement));
    const Statement *twin = entry ? entry->value : NULL;
    if (!twin || twin->member == method->match)
      continue;
    Flow flow = {.sides = {method, twin->member}};
    uint32_t number =
        table_number(arena, &numbers, (Bytes){(const uint8_t *)flow.sides, sizeof flow.sides});
    if (number >= flows.count)
      LIST_PUSH(arena, &flows, arena_copy(arena, &flow, sizeof flow));
    LIST_PUSH(arena, &flows.items[number]->pairs,
              (StatementPair){.sides = {*statement, twin}, .likeness = 1});
  }
  return flows;
}

static void name_move(Findings *findings, const Flow *flow) {
  const Entity *from = flow->sides[SIDE_OLD], *to = flow->sides[SIDE_NEW];
  findings_add(findings, "Move Code", "from %s to %s in %s", findings_name(findings, from),
               findings_name(findings, to), findings_place(findings, to));
  findings_entity(findings, from, "source method declaration before move");
  findings_entity(findings, from->match, "source method declaration after move");
  if (to->match)
    findings_entity(findings, to->match, "target method declaration before move");
  findings_entity(findings, to, "target method declaration after move");
  LIST_EACH (pair, flow->pairs) {
    findings_code(findings, from, pair->sides[SIDE_OLD]->node, "moved code from source method");
    findings_code(findings, to, pair->sides[SIDE_NEW]->node, "moved code to target method");
  }
}

// A method is split if it is gone, or renamed, and new methods have most of its code between them.
static bool name_split(Findings *findings, const Entity *method, FlowList flows) {
  if (method->match && text_equal(method->name, method->match->name))
    return false;
  EntityList parts = {0};
  size_t count = 0;
  if (method->match) {
    LIST_PUSH(findings->arena, &parts, method->match);
    count = method->pair->body->pairs.count;
  }
  LIST_EACH (flow, flows)
    if (!(*flow)->sides[SIDE_NEW]->match && (*flow)->pairs.count > 1) {
      LIST_PUSH(findings->arena, &parts, (*flow)->pairs.items[0].sides[SIDE_NEW]->member);
      count += (*flow)->pairs.count;
    }
  if (parts.count < 2 || 4 * count < 3 * method->body->statements.count)
    return false;
  Buffer names = {.arena = findings->arena};
  LIST_EACH (part, parts)
    buffer_format(&names, "%s%s", names.size ? ", " : "", findings_name(findings, *part));
  findings_add(findings, "Split Method", "%s to [%s] in %s", findings_name(findings, method),
               buffer_text(&names), findings_place(findings, parts.items[0]));
  findings_entity(findings, method, "original method declaration");
  LIST_EACH (part, parts)
    findings_entity(findings, *part, "split method declaration");
  return true;
}

void rule_move_code(Findings *findings) {
  Table helpers = {0};
  LIST_EACH (extraction, findings->matching->extractions)
    table_enter(findings->arena, &helpers,
                (Bytes){(const uint8_t *)&extraction->helper, sizeof extraction->helper});
  LIST_EACH (classes, findings->matching->pairs[ENTITY_CLASS]) {
    Table gained = index_gained(findings, (*classes)->sides[SIDE_NEW], &helpers);
    if (!gained.entries.count)
      continue;
    LIST_EACH (method, (*classes)->sides[SIDE_OLD]->methods) {
      FlowList flows = flows_from(findings, *method, &gained, &helpers);
      bool is_split = name_split(findings, *method, flows);
      LIST_EACH (flow, flows)
        if ((*method)->match && !is_split &&
            (*flow)->pairs.count >=
                ((*flow)->sides[SIDE_NEW]->match ? MOVED_MINIMUM : MOVED_TO_NEW_MINIMUM))
          name_move(findings, *flow);
    }
  }
}
