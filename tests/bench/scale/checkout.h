// checkout.h: a generated project on disk, laid out as Maven would have built it.
#pragma once

#include "base/digest.h"
#include "model.h"

typedef struct Checkout {
  Model *model;
  const char *root;
  TextList class_files, source_files; // Full paths, by class.
  Digest *digests;                    // Of the class files, as they were last written.
} Checkout;

// Gives the paths, and writes nothing.
Checkout *checkout_new(Model *model, const char *root);
void checkout_write(Checkout *checkout);

// Writes every class file, and no source, into `folder`. Gives their paths.
TextList checkout_copy_classes(const Checkout *checkout, const char *folder);

// A change to what one branch of one method returns.
typedef struct Edit {
  uint32_t method;
  Branch *branch;
} Edit;

Edit edit_at_random(Model *model, uint64_t *random); // Among the branches that a test reaches.
Edit edit_of_hottest(Model *model);                  // The branch that the most tests reach.

// Adds `amount` to the branch's constant, and writes its source and class anew.
void checkout_edit(Checkout *checkout, Edit edit, int amount);

// Puts a new file in the place of any old one, as editors and git do.
void checkout_write_file(const char *path, Bytes content);
