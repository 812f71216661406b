#include "graph/forks.h"

#include "base/text.h"
#include "graph/idioms.h"

enum { SMALL_TREE = 16 }; // In methods.

typedef struct Forking {
  const Calls *calls;
  State *state;
  Bitset storers; // The touchers, and the roots that stored something or called another storer.
} Forking;

static bool block_stores(const Calls *calls, const KnownFact *fact) {
  const KnownMethod *method = calls_method(calls, fact->method);
  if (fact->kind != FACT(BLOCK))
    return false;
  const Code *code = ledger_code(calls->ledger, fact->method);
  LIST_EACH (instruction, code->instructions)
    if (ledger_block_covers(fact, instruction->pc) &&
        idiom_is_store(calls->ledger->desk->program, method->member, instruction))
      return true;
  return false;
}

static bool fact_stores(const Forking *forking, uint32_t index) {
  const KnownFact *fact = calls_fact(forking->calls, index);
  return fact->kind == FACT(CALL) ? bitset_has(&forking->storers, fact->callee)
                                  : block_stores(forking->calls, fact);
}

static void add_storer(Forking *forking, IdList *queue, uint32_t method) {
  if (bitset_add(forking->calls->scratch, &forking->storers, method))
    LIST_PUSH(forking->calls->scratch, queue, method);
}

static void find_storers(Forking *forking, const Bitset *touchers, const Bitset *roots) {
  const Calls *calls = forking->calls;
  IdList queue = {0};
  BITSET_EACH (toucher, touchers)
    add_storer(forking, &queue, toucher);
  BITSET_EACH (root, roots)
    LIST_EACH (fact, calls_of(calls, root)->facts)
      if (!bitset_has(&forking->storers, root) && fact_stores(forking, *fact))
        add_storer(forking, &queue, root);
  for (size_t next = 0; next < queue.count; next++) {
    const IdList *callers = &calls_of(calls, queue.items[next])->callers;
    LIST_EACH (call, *callers)
      if (bitset_has(roots, calls_fact(calls, *call)->method))
        add_storer(forking, &queue, calls_fact(calls, *call)->method);
  }
}

// Whether the instruction stores, or passes something to a storer that `root` called.
static bool takes_value(const Forking *forking, uint32_t root, const Instruction *instruction) {
  const Calls *calls = forking->calls;
  LIST_EACH (callee, calls_of(calls, root)->callees) {
    const Member *member = calls_method(calls, *callee)->member;
    if (bitset_has(&forking->storers, *callee) && idiom_names(instruction, member))
      return !text_starts_with(member->descriptor, "()");
  }
  return idiom_is_store(calls->ledger->desk->program, calls_method(calls, root)->member,
                        instruction);
}

// Whether a block other than the method's first stores, after calling `callee` if there is one.
static bool stores_after(const Forking *forking, const KnownFact *block, const Member *callee) {
  if (block->kind != FACT(BLOCK) || ledger_block_covers(block, 0))
    return false;
  bool has_value = !callee;
  const Code *code = ledger_code(forking->calls->ledger, block->method);
  LIST_EACH (instruction, code->instructions) {
    if (!ledger_block_covers(block, instruction->pc))
      continue;
    if (has_value && takes_value(forking, block->method, instruction))
      return true;
    has_value = has_value || idiom_names(instruction, callee);
  }
  return false;
}

static bool stores_result(const Forking *forking, const KnownFact *call) {
  const Calls *calls = forking->calls;
  const Member *callee = calls_method(calls, call->callee)->member;
  const Code *code = ledger_code(calls->ledger, call->method);
  bool is_named = idiom_calls_by_name(code, callee);
  if (text_equal(idiom_result(callee), "V"))
    return false;
  if (!is_named && idiom_computes_in_map(code))
    return true;
  LIST_EACH (fact, calls_of(calls, call->method)->facts)
    if (stores_after(forking, calls_fact(calls, *fact), is_named ? callee : NULL))
      return true;
  return false;
}

static void add_branch(const Forking *forking, Fork *fork, const KnownFact *call) {
  const Calls *calls = forking->calls;
  Branch *branch = NULL;
  LIST_EACH (known, fork->branches)
    branch = known->edge == call->edge ? known : branch;
  if (!branch) {
    LIST_PUSH(calls->ledger->arena, &fork->branches, (Branch){.edge = call->edge});
    branch = &fork->branches.items[fork->branches.count - 1];
  }
  branch->stores |= bitset_has(&forking->storers, call->callee);
  branch->is_stored = branch->is_stored || stores_result(forking, call);
  calls_add_tree(calls, calls_tree(calls, call->callee), forking->state->name, &branch->tree);
}

static void add_large_tree(const Forking *forking, Fork *fork) {
  const Calls *calls = forking->calls;
  IdList stem = {0};
  Bitset edges = {0};
  LIST_PUSH(calls->scratch, &stem, fork->root);
  calls_add_tree(calls, stem, forking->state->name, &fork->stem);
  fork->stem->lacks_callees = true;
  LIST_EACH (index, calls_of(calls, fork->root)->facts) {
    const KnownFact *fact = calls_fact(calls, *index);
    if (fact->kind == FACT(CALL) && bitset_add(calls->scratch, &edges, fact->edge))
      add_branch(forking, fork, fact);
    else if (block_stores(calls, fact))
      bitset_add(calls->ledger->arena, &fork->storing_blocks, *index);
  }
}

static Fork *fork_at(Ledger *ledger, State *state, uint32_t root) {
  TableEntry *slot =
      table_enter(ledger->arena, &state->forks, (Bytes){(const uint8_t *)&root, sizeof root});
  if (!slot->value)
    slot->value = arena_copy(ledger->arena, &(Fork){.root = root}, sizeof(Fork));
  return slot->value;
}

void forks_add(const Calls *calls, const Bitset *touchers, const Bitset *roots, State *state) {
  Forking forking = {.calls = calls, .state = state};
  find_storers(&forking, touchers, roots);
  BITSET_EACH (root, roots) {
    if (bitset_has(touchers, root))
      continue;
    IdList tree = calls_tree(calls, root);
    if (tree.count <= SMALL_TREE)
      calls_add_tree(calls, tree, state->name, &fork_at(calls->ledger, state, root)->small);
    else if (bitset_has(&forking.storers, root))
      add_large_tree(&forking, fork_at(calls->ledger, state, root));
  }
}

static bool left_out_a_store(const Fork *fork, const Covered *covered) {
  BITSET_EACH (block, &fork->storing_blocks)
    if (!bitset_has(&covered->facts, block))
      return true;
  LIST_EACH (branch, fork->branches)
    if (branch->stores && !bitset_has(&covered->edges, branch->edge))
      return true;
  return false;
}

void forks_inherit(const Fork *fork, const Covered *covered, Arena *arena, PartList *out) {
  bool has_parted = left_out_a_store(fork, covered);
  if (fork->small)
    LIST_PUSH(arena, out, fork->small);
  if (has_parted)
    LIST_PUSH(arena, out, fork->stem);
  LIST_EACH (branch, fork->branches)
    if (branch->is_stored || (has_parted && !bitset_has(&covered->edges, branch->edge)))
      LIST_PUSH(arena, out, branch->tree);
}
