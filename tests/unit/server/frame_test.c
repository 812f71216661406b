#include "server/wire/frame.h"

#include <string.h>

#include "base/message.h"
#include "protocol.pb-c.h"
#include "support/scratch.h"

static Winnow__Hello *hello_of_length(Arena *arena, size_t length) {
  Winnow__Hello *hello = MESSAGE_NEW(arena, hello);
  hello->software_version = memset(arena_alloc(arena, length + 1, 1), 'v', length);
  return hello;
}

static Bytes frame_of_length(Arena *arena, size_t length) {
  Bytes frame;
  Error err;
  assert_true(frame_pack(arena, hello_of_length(arena, length), &frame, &err));
  return frame;
}

static void assert_next_has_length(FrameReader *reader, Arena *arena, size_t length) {
  Bytes message;
  Error err;
  assert_int_equal(frame_reader_next(reader, &message, &err), FRAME_WHOLE);
  const Winnow__Hello *hello = message_unpack(arena, &winnow__hello__descriptor, message);
  assert_non_null(hello);
  assert_int_equal(strlen(hello->software_version), length);
}

static void assert_waits(FrameReader *reader) {
  Bytes message;
  Error err;
  assert_int_equal(frame_reader_next(reader, &message, &err), FRAME_PARTIAL);
}

static FrameState state_after(const char *input, Error *err) {
  FrameReader reader = {0};
  frame_reader_add(&reader, bytes_of_text(input));
  Bytes message;
  FrameState state = frame_reader_next(&reader, &message, err);
  frame_reader_clear(&reader);
  return state;
}

static void writes_the_length_as_a_varint(void **state) {
  Scratch *scratch = *state;
  Bytes frame = frame_of_length(scratch->arena, 297);
  assert_int_equal(frame.size, 302);
  assert_memory_equal(frame.data, "\xac\x02\x12", 3);
  assert_int_equal(frame_of_length(scratch->arena, 0).size, 1);
}

static void reads_frames_that_arrive_byte_by_byte(void **state) {
  Scratch *scratch = *state;
  static const size_t lengths[] = {0, 1, 125, 126, 127, 16380, 16381, 16382};
  FrameReader reader = {0};
  for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
    Bytes frame = frame_of_length(scratch->arena, lengths[i]);
    for (size_t sent = 0; sent < frame.size; sent++) {
      assert_waits(&reader);
      frame_reader_add(&reader, (Bytes){frame.data + sent, 1});
    }
    assert_next_has_length(&reader, scratch->arena, lengths[i]);
    assert_true(frame_reader_is_empty(&reader));
  }
  frame_reader_clear(&reader);
}

static void keeps_what_follows_a_frame(void **state) {
  Scratch *scratch = *state;
  Buffer stream = {.arena = scratch->arena};
  for (size_t length = 100; length <= 300; length += 100) {
    Bytes frame = frame_of_length(scratch->arena, length);
    buffer_add(&stream, frame.data, frame.size);
  }
  FrameReader reader = {0};
  frame_reader_add(&reader, (Bytes){stream.data, stream.size - 50});
  assert_next_has_length(&reader, scratch->arena, 100);
  assert_next_has_length(&reader, scratch->arena, 200);
  assert_waits(&reader);
  assert_false(frame_reader_is_empty(&reader));
  frame_reader_add(&reader, (Bytes){stream.data + stream.size - 50, 50});
  assert_next_has_length(&reader, scratch->arena, 300);
  frame_reader_clear(&reader);
}

static void refuses_a_length_just_over_the_limit(void **state) {
  (void)state;
  Error err;
  assert_int_equal(state_after("\x80\x80\x80\x20", &err), FRAME_PARTIAL);
  assert_int_equal(state_after("\x81\x80\x80\x20", &err), FRAME_BAD);
  assert_contains(err.message, "67108865 bytes is over the limit of 64 MiB");
  assert_int_equal(state_after("\x81\x80\x80\x80\x10", &err), FRAME_BAD); // 1 in 32 bits.
}

static void refuses_a_length_that_never_ends(void **state) {
  (void)state;
  Error err;
  assert_int_equal(state_after("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80", &err), FRAME_BAD);
  assert_contains(err.message, "malformed frame");
}

static void does_not_write_what_could_not_be_read(void **state) {
  Scratch *scratch = *state;
  Bytes frame;
  Error err;
  const Winnow__Hello *hello = hello_of_length(scratch->arena, FRAME_SIZE_LIMIT);
  assert_false(frame_pack(scratch->arena, hello, &frame, &err));
  assert_contains(err.message, "over the limit");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(writes_the_length_as_a_varint),
      SCRATCH_TEST(reads_frames_that_arrive_byte_by_byte),
      SCRATCH_TEST(keeps_what_follows_a_frame),
      cmocka_unit_test(refuses_a_length_just_over_the_limit),
      cmocka_unit_test(refuses_a_length_that_never_ends),
      SCRATCH_TEST(does_not_write_what_could_not_be_read),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
