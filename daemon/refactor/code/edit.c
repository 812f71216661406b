#include "refactor/code/edit.h"

#include "base/bitset.h"
#include "base/text.h"
#include "refactor/code/heading.h"

enum { WORK_LIMIT = 2000000 };

static StatementList changed_statements(const Edit *edit, Side side) {
  Bitset indices = {0};
  LIST_EACH (statement, edit->body->unmatched[side])
    bitset_add(edit->arena, &indices, (*statement)->index);
  LIST_EACH (pair, edit->body->pairs)
    if (pair->sides[SIDE_OLD]->hash != pair->sides[SIDE_NEW]->hash)
      bitset_add(edit->arena, &indices, pair->sides[side]->index);
  StatementList changed = {0};
  BITSET_EACH (index, &indices)
    LIST_PUSH(edit->arena, &changed, edit->code[side]->statements.items[index]);
  return changed;
}

bool edit_open(Findings *findings, const BodyMatch *body, Edit *out) {
  if (!body || !body->sides[SIDE_OLD]->code || !body->sides[SIDE_NEW]->code ||
      body->sides[SIDE_OLD]->hash == body->sides[SIDE_NEW]->hash)
    return false;
  *out = (Edit){.findings = findings, .arena = findings->arena, .body = body};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    out->code[side] = body_of(body->sides[side], out->arena);
    if (out->code[side]->statements.count > EDIT_STATEMENT_LIMIT)
      return false;
    out->changed[side] = changed_statements(out, side);
  }
  return true;
}

// A name that the new code still uses may mean something else there, and is left alone.
static void add_rename(Edit *edit, const Table *kept, const Entity *old, const Entity *new) {
  if (new && !text_equal(old->name, new->name) && !table_has(kept, old->name))
    table_put(edit->arena, &edit->renames, old->name, new->name);
}

static void find_renames(Edit *edit) {
  Arena *scratch = arena_new();
  const Entity *old = edit->body->sides[SIDE_OLD];
  Table kept = {0}, used = {0};
  SPAN_EACH (node, span_of(edit->body->sides[SIDE_NEW]->code))
    if (snippet_is_variable(node))
      table_enter(scratch, &kept, node_bytes(node));
  SPAN_EACH (node, span_of(old->code))
    if (node_is(node, "identifier"))
      table_enter(scratch, &used, node_bytes(node));
  TABLE_EACH (entry, used) {
    EntityList methods = roster_methods(old->owner, (const char *)entry->key.data);
    LIST_EACH (method, methods)
      add_rename(edit, &kept, *method, (*method)->match);
    const Entity *field = roster_field(old->owner, (const char *)entry->key.data);
    add_rename(edit, &kept, field, field ? field->match : NULL);
  }
  LIST_EACH (pair, edit->body->variables)
    add_rename(edit, &kept, (*pair)->sides[SIDE_OLD], (*pair)->sides[SIDE_NEW]);
  arena_free(scratch);
}

const Table *edit_renames(Edit *edit, Side side) {
  if (side == SIDE_NEW)
    return NULL;
  if (!edit->has_renames)
    find_renames(edit);
  edit->has_renames = true;
  return &edit->renames;
}

static bool may_read(Edit *edit, Span span) {
  edit->work += 1 + (span.from ? (size_t)(span.to - span.from) : 0);
  return edit->work <= WORK_LIMIT;
}

uint64_t edit_hash(Edit *edit, Side side, const Node *node) {
  return edit_span_hash(edit, side, span_of(node));
}

uint64_t edit_span_hash(Edit *edit, Side side, Span span) {
  return may_read(edit, span) ? words_hash(span, edit_renames(edit, side)) : edit->work;
}

Words edit_words(Edit *edit, Side side, Span span) {
  if (may_read(edit, span))
    return words_of(span, edit_renames(edit, side), edit->arena);
  Words unique = {0};
  LIST_PUSH(edit->arena, &unique, (uint32_t)edit->work);
  return unique;
}

bool edit_alike(Edit *edit, Side side, Span span, Span opposite) {
  return words_alike(edit_words(edit, side, span), edit_words(edit, side_opposite(side), opposite));
}

NodeList edit_changed(const Edit *edit, Side side, NodeTest *test) {
  NodeList nodes = {0};
  LIST_EACH (statement, edit->changed[side])
    STATEMENT_EACH (part, *statement)
      if (nodes.count < EDIT_CANDIDATE_LIMIT && test(part))
        LIST_PUSH(edit->arena, &nodes, part);
  return nodes;
}

static long count_nodes(const Entity *member, NodeTest *test) {
  long count = 0;
  SPAN_EACH (node, span_of(member->code))
    count += test(node);
  return count;
}

long edit_surplus(const Edit *edit, Side side, NodeTest *test) {
  return count_nodes(edit->body->sides[side], test) -
         count_nodes(edit->body->sides[side_opposite(side)], test);
}

void edit_report(const Edit *edit, const char *type, const char *link, NodeList old, NodeList new) {
  Entity *const *members = edit->body->sides;
  findings_add(edit->findings, type, "%s %s %s in %s", heading_list(old, edit->arena), link,
               heading_list(new, edit->arena), findings_inside(edit->findings, members[SIDE_NEW]));
  LIST_EACH (node, old)
    findings_code(edit->findings, members[SIDE_OLD], *node, "original code");
  LIST_EACH (node, new)
    findings_code(edit->findings, members[SIDE_NEW], *node, "rewritten code");
  edit_add_members(edit);
}

void edit_report_one(const Edit *edit, const char *type, const char *link, const Node *old,
                     const Node *new) {
  edit_report(edit, type, link, (NodeList){&old, 1, 1}, (NodeList){&new, 1, 1});
}

void edit_add_members(const Edit *edit) {
  findings_entity(edit->findings, edit->body->sides[SIDE_OLD], "original declaration");
  findings_entity(edit->findings, edit->body->sides[SIDE_NEW], "declaration with rewritten code");
}
