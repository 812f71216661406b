#include "select/explain/flow.h"

#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "model/names.h"
#include "prove/body.h"
#include "select/explain/steps.h"

#define STATUS(name) WINNOW__FLOW__STATUS__##name

static const uint32_t NO_NODE = UINT32_MAX;

// A method in a drawing. Its steps are nodes in a row, and its ways are edges in a row.
typedef struct Panel {
  const Steps *steps;
  uint32_t first_node, first_edge;
} Panel;

typedef struct Drawing {
  Edition *edition;
  Winnow__Flow *flow;
  LIST(Panel) panels;
  Arena *arena;
} Drawing;

static void add_nodes(Drawing *drawing, const Steps *steps) {
  const Member *method = steps->method;
  Winnow__Flow *flow = drawing->flow;
  Winnow__SourceLine *start =
      edition_line(drawing->edition, method->owner, steps_first(steps, 0)->line);
  start->text =
      name_of_member(drawing->arena, method->owner->name, method->name, method->descriptor);
  for (uint32_t step = 0; step < steps->firsts.count; step++) {
    Winnow__Flow__Node *node = MESSAGE_NEW(drawing->arena, flow__node);
    Opcode last = steps_last(steps, step)->opcode;
    node->method = (uint32_t)flow->n_methods;
    node->line = steps_first(steps, step)->line;
    node->text = edition_line(drawing->edition, method->owner, node->line)->text;
    node->is_exit = last == OP_ATHROW || opcode_is_return(last);
    MESSAGE_PUSH(drawing->arena, flow, nodes, node);
  }
  MESSAGE_PUSH(drawing->arena, flow, methods, start);
}

static Winnow__Flow__Edge *add_edge(Drawing *drawing, uint32_t from, uint32_t to,
                                    const char *label) {
  Winnow__Flow__Edge *edge = MESSAGE_NEW(drawing->arena, flow__edge);
  edge->from = from;
  edge->to = to;
  edge->label = (char *)label;
  MESSAGE_PUSH(drawing->arena, drawing->flow, edges, edge);
  return edge;
}

// Its steps are NULL if the method cannot be drawn.
static Panel panel_of(Drawing *drawing, const Member *method) {
  LIST_EACH (panel, drawing->panels)
    if (panel->steps->method == method)
      return *panel;
  Panel panel = {steps_of(method, drawing->arena), (uint32_t)drawing->flow->n_nodes,
                 (uint32_t)drawing->flow->n_edges};
  if (!panel.steps)
    return panel;
  add_nodes(drawing, panel.steps);
  LIST_EACH (way, panel.steps->ways)
    add_edge(drawing, panel.first_node + way->from, panel.first_node + way->to, way->label);
  LIST_PUSH(drawing->arena, &drawing->panels, panel);
  return panel;
}

// Adds the place's method if need be. Methods of libraries have no nodes.
static uint32_t node_at(Drawing *drawing, const Winnow__Place *place) {
  const Member *method = place ? edition_method(drawing->edition, place->method) : NULL;
  Panel panel = method ? panel_of(drawing, method) : (Panel){0};
  return panel.steps ? panel.first_node + steps_at(panel.steps, place->pc) : NO_NODE;
}

static uint32_t innermost_node(Drawing *drawing, Winnow__Place *const *places, size_t count) {
  uint32_t node = NO_NODE;
  while (node == NO_NODE && count)
    node = node_at(drawing, places[--count]);
  return node;
}

// A divergence outweighs a match, and a match outweighs a step that was only passed.
static void raise_status(Winnow__Flow__Status *status, Winnow__Flow__Status to) {
  static const int weights[] = {[STATUS(UNEXPLORED)] = 0,
                                [STATUS(SKIPPED)] = 1,
                                [STATUS(MATCHED)] = 2,
                                [STATUS(UNMATCHED)] = 3};
  if (weights[to] > weights[*status])
    *status = to;
}

static void mark(Drawing *drawing, uint32_t node, Winnow__Flow__Status status) {
  if (node != NO_NODE)
    raise_status(&drawing->flow->nodes[node]->status, status);
}

static void add_taken_edge(Drawing *drawing, const Winnow__Edge *taken) {
  uint32_t from = node_at(drawing, taken->from), to = node_at(drawing, taken->to);
  mark(drawing, from, STATUS(SKIPPED));
  mark(drawing, to, STATUS(SKIPPED));
  if (from == NO_NODE || to == NO_NODE)
    return;
  Winnow__Flow *flow = drawing->flow;
  bool is_within = flow->nodes[from]->method == flow->nodes[to]->method;
  for (size_t i = 0; i < flow->n_edges; i++) {
    Winnow__Flow__Edge *edge = flow->edges[i];
    if (edge->to == to && (edge->from == from ||
                           (is_within && *edge->label && !text_equal(edge->label, "default")))) {
      edge->status = STATUS(SKIPPED);
      return;
    }
  }
  if (!is_within)
    add_edge(drawing, from, to, taken->to->pc ? "return" : "call")->status = STATUS(SKIPPED);
}

static void add_once(uint32_t **numbers, size_t *count, uint32_t number, Arena *arena) {
  for (size_t i = 0; i < *count; i++)
    if ((*numbers)[i] == number)
      return;
  *numbers = message_grow(arena, *numbers, *count, sizeof number);
  (*numbers)[(*count)++] = number;
}

static void pair(Drawing drawings[SIDE_COUNT], const uint32_t nodes[SIDE_COUNT],
                 Winnow__Flow__Status status) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    mark(&drawings[side], nodes[side], status);
    if (nodes[SIDE_OLD] == NO_NODE || nodes[SIDE_NEW] == NO_NODE)
      continue;
    Winnow__Flow__Node *node = drawings[side].flow->nodes[nodes[side]];
    add_once(&node->partners, &node->n_partners, nodes[side_opposite(side)], drawings[side].arena);
  }
}

// Divergences that read the same are one to a reader, and to the tests that reach them.
static void add_divergence(Drawing drawings[SIDE_COUNT], const Winnow__Divergence *divergence,
                           Winnow__Report__Item *item) {
  Arena *arena = drawings[SIDE_OLD].arena;
  uint32_t nodes[] = {innermost_node(&drawings[SIDE_OLD], divergence->places, divergence->n_places),
                      node_at(&drawings[SIDE_NEW], divergence->new_place)};
  pair(drawings, nodes, STATUS(UNMATCHED));
  Winnow__Report__Parting *parting = NULL;
  for (size_t i = 0; i < item->n_divergences; i++)
    if (text_equal(item->divergences[i]->text, divergence->text))
      parting = item->divergences[i];
  if (!parting) {
    parting = MESSAGE_NEW(arena, report__parting);
    parting->text = divergence->text;
    MESSAGE_PUSH(arena, item, divergences, parting);
  }
  if (nodes[SIDE_OLD] != NO_NODE)
    add_once(&parting->old_nodes, &parting->n_old_nodes, nodes[SIDE_OLD], arena);
  if (nodes[SIDE_NEW] != NO_NODE)
    add_once(&parting->new_nodes, &parting->n_new_nodes, nodes[SIDE_NEW], arena);
}

// A proof notes only the edges between blocks. Within one, each line leads to the next unless the
// versions part there; and whatever was reached has come from the line before.
static void fill_blocks(const Drawing *drawing, const Panel *panel) {
  Winnow__Flow__Node **nodes = drawing->flow->nodes + panel->first_node;
  const Way *ways = panel->steps->ways.items;
  size_t count = panel->steps->ways.count;
  for (size_t i = count; i--;)
    if (ways[i].is_in_block && nodes[ways[i].to]->status != STATUS(UNEXPLORED))
      raise_status(&nodes[ways[i].from]->status, STATUS(SKIPPED));
  for (size_t i = 0; i < count; i++) {
    Winnow__Flow__Status from = nodes[ways[i].from]->status;
    if (!ways[i].is_in_block || from == STATUS(UNEXPLORED))
      continue;
    if (from != STATUS(UNMATCHED))
      raise_status(&nodes[ways[i].to]->status, STATUS(SKIPPED));
    if (nodes[ways[i].to]->status != STATUS(UNEXPLORED))
      drawing->flow->edges[panel->first_edge + i]->status = STATUS(SKIPPED);
  }
}

// An edge that was taken is as the step that it leads to.
static void settle(const Drawing *drawing) {
  LIST_EACH (panel, drawing->panels) {
    fill_blocks(drawing, panel);
    for (size_t i = 0; i < panel->steps->ways.count; i++) {
      Winnow__Flow__Edge *edge = drawing->flow->edges[panel->first_edge + i];
      if (edge->status != STATUS(UNEXPLORED))
        edge->status = drawing->flow->nodes[edge->to]->status;
    }
  }
}

static void draw_proof(Drawing drawings[SIDE_COUNT], const Winnow__Proof *proof,
                       Winnow__Report__Item *item) {
  for (size_t i = 0; i < proof->n_edges; i++)
    add_taken_edge(&drawings[proof->edges[i]->is_new], proof->edges[i]);
  for (size_t i = 0; i < proof->n_matches; i++) {
    const Winnow__Match *match = proof->matches[i];
    uint32_t nodes[] = {
        innermost_node(&drawings[SIDE_OLD], match->old_places, match->n_old_places),
        innermost_node(&drawings[SIDE_NEW], match->new_places, match->n_new_places)};
    pair(drawings, nodes, STATUS(MATCHED));
  }
  for (size_t i = 0; i < proof->n_divergences; i++)
    add_divergence(drawings, proof->divergences[i], item);
  for (Side side = 0; side < SIDE_COUNT; side++)
    settle(&drawings[side]);
}

void flow_draw(const Delta *delta, const Change *change, Winnow__Report__Item *item, Arena *arena) {
  const Member *rival = delta_rival(delta, change);
  bool is_lone = change->kind == CHANGE_AM || change->kind == CHANGE_DM;
  if (!rival && !is_lone)
    return;
  const Member *methods[] = {change->old_member, rival ? rival : change->new_member};
  Drawing drawings[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    drawings[side] = (Drawing){delta->sides[side], MESSAGE_NEW(arena, flow), .arena = arena};
    panel_of(&drawings[side], methods[side]);
  }
  if (rival)
    draw_proof(drawings, delta_proof(delta, change), item);
  item->old_flow = drawings[SIDE_OLD].panels.count ? drawings[SIDE_OLD].flow : NULL;
  item->new_flow = drawings[SIDE_NEW].panels.count ? drawings[SIDE_NEW].flow : NULL;
}
