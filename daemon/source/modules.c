#include "source/modules.h"

#include <string.h>

#include "base/text.h"

static const struct {
  const char *module, *packages;
} EXPORTS[] = {
    {"java.base",
     "java.io java.lang.annotation java.lang.classfile java.lang.constant java.lang.foreign "
     "java.lang.invoke java.lang.module java.lang.ref java.lang.reflect java.math java.net "
     "java.net.spi java.nio java.nio.channels java.nio.channels.spi java.nio.charset "
     "java.nio.charset.spi java.nio.file java.nio.file.attribute java.nio.file.spi java.security "
     "java.security.cert java.security.interfaces java.security.spec java.text java.text.spi "
     "java.time java.time.chrono java.time.format java.time.temporal java.time.zone java.util "
     "java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks "
     "java.util.function java.util.jar java.util.random java.util.regex java.util.spi "
     "java.util.stream java.util.zip javax.crypto javax.crypto.interfaces javax.crypto.spec "
     "javax.net javax.net.ssl javax.security.auth javax.security.auth.callback "
     "javax.security.auth.login javax.security.auth.x500"},
    {"java.compiler", "javax.annotation.processing javax.lang.model javax.lang.model.element "
                      "javax.lang.model.type javax.lang.model.util javax.tools"},
    {"java.desktop", "java.awt java.awt.event java.awt.font java.awt.geom java.awt.image "
                     "java.beans javax.imageio javax.swing javax.swing.border javax.swing.event "
                     "javax.swing.table javax.swing.text javax.swing.tree"},
    {"java.logging", "java.util.logging"},
    {"java.management", "java.lang.management javax.management"},
    {"java.net.http", "java.net.http"},
    {"java.prefs", "java.util.prefs"},
    {"java.sql", "java.sql javax.sql java.util.logging"},
    {"java.xml", "javax.xml javax.xml.namespace javax.xml.parsers javax.xml.stream "
                 "javax.xml.transform javax.xml.validation javax.xml.xpath org.w3c.dom "
                 "org.xml.sax"},
};

static void add_packages(TextList *out, const char *names, Arena *arena) {
  char *rest;
  for (const char *name = strtok_r(text_replace(arena, names, ".", "/"), " ", &rest); name;
       name = strtok_r(NULL, " ", &rest))
    LIST_PUSH(arena, out, name);
}

TextList module_packages(const char *module, Arena *arena) {
  TextList packages = {0};
  for (size_t i = 0; i < COUNT_OF(EXPORTS); i++)
    if (text_equal(module, EXPORTS[i].module) || text_equal(module, "java.se"))
      add_packages(&packages, EXPORTS[i].packages, arena);
  if (!packages.count)
    add_packages(&packages, module, arena);
  return packages;
}
