// bucket.h: winnow's objects in an S3 bucket. Each call retries what may be a passing fault.
#pragma once

#include "base/bytes.h"
#include "base/list.h"
#include "share/s3/remote.h"

typedef struct Bucket Bucket;
Bucket *bucket_open(const Remote *remote, Arena *arena, Error *err); // Or NULL.

// Appends the names of all objects that start with `start`.
bool bucket_list(Bucket *bucket, const char *start, Arena *arena, TextList *out, Error *err);

// Fails with ERROR_BAD_INPUT if only this object is at fault: it is gone, or too large.
bool bucket_get(Bucket *bucket, const char *name, Arena *arena, Bytes *out, Error *err);
bool bucket_put(Bucket *bucket, const char *name, Bytes content, Error *err);
