#include "base/message.h"

#include "base/list.h"
#include "proof.pb-c.h"
#include "store.pb-c.h"
#include "support/scratch.h"

enum { SCHEMA_DEPTH_LIMIT = 16 };

static void *unpack_repeated(Scratch *scratch, const ProtobufCMessageDescriptor *type, Bytes part,
                             size_t count) {
  Buffer packed = {.arena = scratch->arena};
  while (count--)
    buffer_add(&packed, part.data, part.size);
  return message_unpack(scratch->arena, type, buffer_bytes(&packed));
}

static void assert_shallow(const ProtobufCMessageDescriptor *type, int depth) {
  if (depth > SCHEMA_DEPTH_LIMIT)
    fail_msg("%s can hold itself", type->name);
  for (size_t i = 0; i < type->n_fields; i++)
    if (type->fields[i].type == PROTOBUF_C_TYPE_MESSAGE)
      assert_shallow(type->fields[i].descriptor, depth + 1);
}

// protobuf-c recurses as deep as the input leads, so the schemas are the only limit.
static void no_message_can_hold_itself(void **state) {
  (void)state;
  const ProtobufCMessageDescriptor *const types[] = {
      &winnow__request__descriptor,         &winnow__response__descriptor,
      &winnow__snapshot__descriptor,        &winnow__recording_chunk__descriptor,
      &winnow__record__descriptor,          &winnow__run_report__descriptor,
      &winnow__remembered_proof__descriptor};
  for (size_t i = 0; i < COUNT_OF(types); i++)
    assert_shallow(types[i], 1);
}

static void an_unknown_field_is_kept_unless_its_number_is_zero(void **state) {
  // A fact with an empty field, whose tag takes two bytes.
  const Bytes unknown = {(const uint8_t[]){0x12, 3, 0x82, 0x10, 0}, 5};
  const Bytes zero = {(const uint8_t[]){0x12, 3, 0x82, 0, 0}, 5};
  const Winnow__TraceChunk *chunk =
      unpack_repeated(*state, &winnow__trace_chunk__descriptor, unknown, 1);
  assert_int_equal(chunk->facts[0]->base.n_unknown_fields, 1);
  assert_null(unpack_repeated(*state, &winnow__trace_chunk__descriptor, zero, 1));
}

static void many_of_the_smallest_messages_are_within_the_allowance(void **state) {
  const Bytes empty_fact = {(const uint8_t[]){0x12, 0}, 2};
  const Winnow__TraceChunk *chunk =
      unpack_repeated(*state, &winnow__trace_chunk__descriptor, empty_fact, 100000);
  assert_int_equal(chunk->n_facts, 100000);
}

static void a_field_that_is_merged_without_end_is_refused(void **state) {
  const Bytes jvm_with_a_flag = {(const uint8_t[]){0x12, 2, 0x22, 0}, 4};
  const ProtobufCMessageDescriptor *type = &winnow__open_suite_request__descriptor;
  const Winnow__OpenSuiteRequest *request = unpack_repeated(*state, type, jvm_with_a_flag, 10);
  assert_int_equal(request->jvm->n_flags, 10);
  assert_null(unpack_repeated(*state, type, jvm_with_a_flag, 10000));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(no_message_can_hold_itself),
      SCRATCH_TEST(an_unknown_field_is_kept_unless_its_number_is_zero),
      SCRATCH_TEST(many_of_the_smallest_messages_are_within_the_allowance),
      SCRATCH_TEST(a_field_that_is_merged_without_end_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
