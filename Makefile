# MODE=release (build/sprig), debug (build/debug/sprig) or sanitize (build/sanitize/sprig).
MODE ?= release
SPIRV_HEADERS ?= /usr

OUT := $(if $(filter release,$(MODE)),build,build/$(MODE))
GENERATED := build/generated

FLAGS_release := -O2 -DNDEBUG
FLAGS_debug := -O0 -g
FLAGS_sanitize := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-missing-field-initializers
INCLUDES := -I. -I$(GENERATED) $(if $(filter /usr,$(SPIRV_HEADERS)),,-isystem $(SPIRV_HEADERS)/include)
ALL_CFLAGS := -std=c11 $(FLAGS_$(MODE)) $(WARNINGS) $(INCLUDES) $(CFLAGS)

LIBRARY_FOLDERS := support spirv_builder frontend postprocess api
find_files = $(sort $(shell find $(1) -name '$(2)'))
LEXERS := $(patsubst %.re,$(GENERATED)/%.c,$(call find_files,$(LIBRARY_FOLDERS),*.re))
PARSERS := $(patsubst %.y,$(GENERATED)/%.c,$(call find_files,$(LIBRARY_FOLDERS),*.y))
GRAMMAR_GENERATOR := $(wildcard tools/generate/grammar*.c)
GRAMMAR := $(if $(GRAMMAR_GENERATOR),$(GENERATED)/grammar_tables.c)
GENERATED_SOURCES := $(LEXERS) $(PARSERS) $(GRAMMAR)
LIBRARY_SOURCES := $(call find_files,$(LIBRARY_FOLDERS),*.c) $(GENERATED_SOURCES)
objects_of = $(patsubst %.c,$(OUT)/objects/%.o,$(1))
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES))

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean

all: $(OUT)/libsprig.a

$(OUT)/libsprig.a: $(LIBRARY_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(OUT)/objects/%.o: %.c | $(GENERATED_SOURCES)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(GENERATED)/%.c: %.re
	@mkdir -p $(@D)
	re2c -W -Werror --no-generation-date $< -o $@

$(GENERATED)/%.c: %.y
	@mkdir -p $(@D)
	lemon -T/usr/share/lemon/lempar.c -d$(@D) $<

$(GENERATED)/generate_grammar: $(GRAMMAR_GENERATOR)
	@mkdir -p $(@D)
	$(CC) -std=c11 -O1 $(WARNINGS) -I. $^ -ljansson -o $@

$(GENERATED)/grammar_tables.c: $(GENERATED)/generate_grammar spirv_builder/optional_names.txt
	$< $(SPIRV_HEADERS)/include/spirv/unified1 spirv_builder/optional_names.txt $(GENERATED)

clean:
	$(RM) -r build

-include $(LIBRARY_OBJECTS:.o=.d)
