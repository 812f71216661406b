// graph.c: `winnow graph`, a test's extended call graph as a tree, DOT or JSON.
#include "base/table.h"
#include "base/text.h"
#include "explain/enquiry.h"
#include "explain/json.h"
#include "output.h"
#include "print.h"

enum { DEEPEST_INDENT = 60, MOST_INPUTS = 10 };

typedef Winnow__TestGraph__Node Node;
typedef Winnow__TestGraph__Part Part;

typedef struct Tree {
  Table nodes, shown; // By method.
  Buffer *out;
} Tree;

// What a method touches, other than by calls.
typedef struct Touch {
  const char *verb, *thing;
} Touch;

typedef LIST(Touch) TouchList;

static void add_touches(TouchList *all, const char *verb, char *const *things, size_t count,
                        Arena *arena) {
  for (size_t i = 0; i < count; i++)
    LIST_PUSH(arena, all, (Touch){verb, things[i]});
}

static TouchList touches_of(const Node *node, Arena *arena) {
  TouchList all = {0};
  add_touches(&all, "reads", node->reads, node->n_reads, arena);
  add_touches(&all, "writes", node->writes, node->n_writes, arena);
  add_touches(&all, "inspects", node->inspects, node->n_inspects, arena);
  size_t shown = node->n_inputs < MOST_INPUTS ? node->n_inputs : MOST_INPUTS;
  add_touches(&all, "uses", node->inputs, shown, arena);
  if (shown < node->n_inputs)
    LIST_PUSH(arena, &all,
              (Touch){"uses", text_format(arena, "%zu more, which --format json lists",
                                          node->n_inputs - shown)});
  return all;
}

static const char *title_of(const Winnow__TestGraph *graph, const Part *part, Arena *arena) {
  return *part->inherited_from ? text_format(arena, "inherited from %s", part->inherited_from)
                               : text_format(arena, "%s (%s, %s)", graph->test, graph->outcome,
                                             show_time(arena, graph->record_time_micros));
}

static const char *receivers_of(const Winnow__TestGraph__Call *call, Arena *arena) {
  Buffer list = {.arena = arena};
  for (size_t i = 0; i < call->n_receivers; i++)
    buffer_format(&list, "%s%s", i ? ", " : "on ", call->receivers[i]);
  return buffer_text(&list);
}

static void add_line(const Tree *tree, int depth, const char *text) {
  buffer_format(tree->out, "%*s%s\n", 2 * (depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "",
                show_line(tree->out->arena, text));
}

static void add_branches(Tree *tree, const Node *node, int depth);

static void add_method(Tree *tree, const char *method, const char *receivers, int depth) {
  Arena *arena = tree->out->arena;
  const Node *node = table_get(&tree->nodes, method);
  bool is_new = table_add(arena, &tree->shown, method);
  bool has_more = node && (node->n_calls || touches_of(node, arena).count);
  add_line(tree, depth,
           text_format(arena, "%s%s%s%s", method, *receivers ? " " : "", receivers,
                       has_more && !is_new ? " (see above)" : ""));
  if (node && is_new)
    add_branches(tree, node, depth + 1);
}

static void add_branches(Tree *tree, const Node *node, int depth) {
  Arena *arena = tree->out->arena;
  TouchList touches = touches_of(node, arena);
  LIST_EACH (touch, touches)
    add_line(tree, depth, text_format(arena, "%s %s", touch->verb, touch->thing));
  for (size_t i = 0; i < node->n_calls; i++)
    add_method(tree, node->calls[i]->callee, receivers_of(node->calls[i], arena), depth);
}

// The roots are what was called from outside the project, and then whatever no call leads to.
static void add_tree(const Part *part, Tree *tree) {
  Arena *arena = tree->out->arena;
  Table called = {0};
  for (size_t i = 0; i < part->n_nodes; i++) {
    table_put(arena, &tree->nodes, part->nodes[i]->method, part->nodes[i]);
    for (size_t j = 0; j < part->nodes[i]->n_calls; j++)
      table_add(arena, &called, part->nodes[i]->calls[j]->callee);
  }
  const Node *outside = table_get(&tree->nodes, "");
  if (outside)
    add_branches(tree, outside, 1);
  for (int in_circles = 0; in_circles <= 1; in_circles++)
    for (size_t i = 0; i < part->n_nodes; i++) {
      const char *method = part->nodes[i]->method;
      if (*method && !table_has(&tree->shown, method) &&
          (in_circles || !table_has(&called, method)))
        add_method(tree, method, "", 1);
    }
}

static Bytes draw_tree(const Winnow__TestGraph *graph, Arena *arena) {
  Buffer out = {.arena = arena};
  for (size_t i = 0; i < graph->n_parts; i++) {
    Tree tree = {.out = &out};
    add_line(&tree, 0, title_of(graph, graph->parts[i], arena));
    add_tree(graph->parts[i], &tree);
  }
  return buffer_bytes(&out);
}

static const char *quoted(const char *text, Arena *arena) {
  const char *line = text_replace(arena, show_line(arena, text), "\\", "\\\\");
  return text_format(arena, "\"%s\"", text_replace(arena, line, "\"", "\\\""));
}

static void add_dot_node(const Node *node, const char *title, Buffer *out) {
  Arena *arena = out->arena;
  const char *from = quoted(*node->method ? node->method : title, arena);
  buffer_format(out, "  %s%s;\n", from, *node->method ? "" : " [style=bold, shape=ellipse]");
  for (size_t i = 0; i < node->n_calls; i++)
    buffer_format(out, "  %s -> %s [label=%s];\n", from, quoted(node->calls[i]->callee, arena),
                  quoted(receivers_of(node->calls[i], arena), arena));
  TouchList touches = touches_of(node, arena);
  LIST_EACH (touch, touches) {
    const char *to = quoted(touch->thing, arena);
    buffer_format(out, "  %s [shape=note];\n  %s -> %s [label=%s, style=dashed];\n", to, from, to,
                  touch->verb);
  }
}

static Bytes draw_dot(const Winnow__TestGraph *graph, Arena *arena) {
  Buffer out = {.arena = arena};
  buffer_format(&out, "digraph %s {\n  rankdir=LR;\n  node [shape=box];\n",
                quoted(graph->test, arena));
  for (size_t i = 0; i < graph->n_parts; i++)
    for (size_t j = 0; j < graph->parts[i]->n_nodes; j++)
      add_dot_node(graph->parts[i]->nodes[j], title_of(graph, graph->parts[i], arena), &out);
  buffer_format(&out, "}\n");
  return buffer_bytes(&out);
}

static int run(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  WinnowError error;
  const Winnow__Response *response = enquiry_ask(invocation, TOPIC_GRAPH, &error);
  if (!response)
    return command_fail(&error);
  Bytes drawing = invocation->format == FORMAT_JSON
                      ? json_document(json_of_message(response->graph), arena)
                  : invocation->format == FORMAT_DOT ? draw_dot(response->graph, arena)
                                                     : draw_tree(response->graph, arena);
  return output_write(invocation->output, drawing, arena);
}

const Command graph_command = {
    .name = "graph",
    .synopsis = "[--format tree|dot|json] [-o FILE] TEST",
    .summary = "show what a test calls, reads and inherits",
    .description =
        "Shows the latest record of TEST: its calls with their receivers, the fields\n"
        "that it reads and writes, and its inputs. What it inherits, such as set-up and\n"
        "class initialisers, follows. TEST is as for 'winnow why'.",
    .options = OPTION_FORMAT | OPTION_OUTPUT,
    .formats = "tree text dot json",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
