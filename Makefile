# sprig. Plain `make` gives build/sprig and installs nothing.
#
#   make demo, test, lint, bench     each first installs the packages that it lacks
#   make libraries, install, dist    PREFIX and DESTDIR apply
#
# MODE=debug, sanitize, thread or coverage builds into build/MODE, with the IR checker after every pass.
# SPIRV_HEADERS is the prefix under which SPIRV-Headers are installed.
MODE ?= release
SPIRV_HEADERS ?= /usr
BUILD ?= build
PREFIX ?= /usr/local
LEMON_TEMPLATE ?= /usr/share/lemon/lempar.c

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean always

MODES := release debug sanitize thread coverage
folder_of = $(if $(filter release,$(1)),$(BUILD),$(BUILD)/$(1))
OUT := $(call folder_of,$(MODE))
GENERATED := $(BUILD)/generated

all: $(OUT)/sprig

clean:
	$(RM) -r $(BUILD)

# ---- Flags ----

# clang needs another linker for link-time optimization.
LINK_TIME := $(if $(findstring clang,$(shell $(CC) --version)),,-flto=auto)

FLAGS_release := -O2 -DNDEBUG $(LINK_TIME) -fPIC -fvisibility=hidden
FLAGS_debug := -O0 -g
FLAGS_sanitize := -Og -g -fsanitize=address,undefined -fno-sanitize-recover=all
FLAGS_thread := -O0 -g -fsanitize=thread
FLAGS_coverage := -O0 -g --coverage
# Loading libraries and relocating would take longer than compiling a shader does.
LINK_release := -static -no-pie

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wno-missing-field-initializers -Wno-unused-parameter
LANGUAGE := -std=c11 -I. -I$(GENERATED) $(if $(filter /usr,$(SPIRV_HEADERS)),,-isystem $(SPIRV_HEADERS)/include)
PROGRAM_LIBRARIES := -ljansson -lm -pthread

# ---- Sources ----

find_files = $(sort $(shell find $(1) -name '$(2)'))
LIBRARY_FOLDERS := support spirv_builder frontend postprocess api
LEXERS := $(patsubst %.re,$(GENERATED)/%.c,$(call find_files,$(LIBRARY_FOLDERS),*.re))
PARSERS := $(patsubst %.y,$(GENERATED)/%.c,$(call find_files,$(LIBRARY_FOLDERS),*.y))
GENERATED_SOURCES := $(LEXERS) $(PARSERS) $(GENERATED)/grammar_tables.c
LIBRARY_SOURCES := $(call find_files,$(LIBRARY_FOLDERS),*.c) $(GENERATED_SOURCES)
PROGRAM_SOURCES := $(call find_files,tools/sprig,*.c)
# What is in tests/programs/ has a main function of its own.
TEST_SOURCES := $(filter-out tests/programs/% tools/sprig/main.c,$(call find_files,tests,*.c) $(PROGRAM_SOURCES))

# ---- Generated sources ----

$(GENERATED)/%.c: %.re
	@mkdir -p $(@D)
	re2c -W -Werror --no-generation-date $< -o $@

$(GENERATED)/%.c: %.y
	@mkdir -p $(@D)
	lemon -T$(LEMON_TEMPLATE) -d$(@D) $<

# A stamp changes only when its text does, so that a new setting rebuilds what depends on it.
stamp = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@

$(GENERATED)/headers.stamp: always
	$(call stamp,$(SPIRV_HEADERS))

$(GENERATED)/generate_grammar: $(wildcard tools/generate/grammar*.[ch])
	@mkdir -p $(@D)
	$(CC) -std=c11 -I. -O1 $(WARNINGS) $(filter %.c,$^) -ljansson -o $@

$(GENERATED)/grammar_tables.c: $(GENERATED)/generate_grammar spirv_builder/optional_names.txt $(GENERATED)/headers.stamp
	$< $(SPIRV_HEADERS)/include/spirv/unified1 spirv_builder/optional_names.txt $(GENERATED)

$(GENERATED)/spirv_names.h: $(GENERATED)/grammar_tables.c ;

# ---- Objects and programs, in each mode ----

objects_of = $(patsubst %.c,$(call folder_of,$(1))/objects/%.o,$(2))

define MODE_RULES
$(2)/flags.stamp: always
	$$(call stamp,$$(CC) $$(FLAGS_$(1)) $$(CPPFLAGS) $$(CFLAGS))

$(2)/objects/%.o: %.c $(2)/flags.stamp | $$(GENERATED_SOURCES)
	@mkdir -p $$(@D)
	$$(CC) $$(LANGUAGE) $$(WARNINGS) $$(FLAGS_$(1)) $$(CPPFLAGS) $$(CFLAGS) -MMD -MP -c $$< -o $$@

$(2)/sprig: $$(call objects_of,$(1),$$(PROGRAM_SOURCES) $$(LIBRARY_SOURCES))
	$$(CC) $$(FLAGS_$(1)) $$(CFLAGS) $$(LINK_$(1)) $$(LDFLAGS) $$^ $$(PROGRAM_LIBRARIES) -o $$@

$(2)/tests: $$(call objects_of,$(1),$$(TEST_SOURCES) $$(LIBRARY_SOURCES))
	$$(CC) $$(FLAGS_$(1)) $$(CFLAGS) $$(LDFLAGS) $$^ $$(shell pkg-config --libs check vulkan) $$(PROGRAM_LIBRARIES) -o $$@

-include $$(shell find $(2)/objects -name '*.d' 2>/dev/null)
endef

$(foreach mode,$(MODES),$(eval $(call MODE_RULES,$(mode),$(call folder_of,$(mode)))))

# ---- Tests ----

export SPIRV_VAL ?= $(firstword $(wildcard $(SPIRV_HEADERS)/bin/spirv-val) spirv-val)

# The test program of one mode. ONLY=word runs the tests whose names or files contain the word.
.PHONY: check
check: $(OUT)/tests $(OUT)/sprig
	$(OUT)/tests $(ONLY)

# ---- Lint ----

CODE_FOLDERS := $(LIBRARY_FOLDERS) tools tests
# FILES='a.c b.c' lints only those.
FILES ?= $(call find_files,$(CODE_FOLDERS),*.[ch])
.PHONY: lint-files

$(BUILD)/lint/%.passed: %.c .clang-tidy $(call find_files,$(CODE_FOLDERS),*.h) | $(GENERATED_SOURCES)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) -fno-caret-diagnostics
	@touch $@

lint-files: $(patsubst %.c,$(BUILD)/lint/%.passed,$(filter %.c,$(FILES)))
	@clang-format --dry-run -Werror $(FILES)
	tools/check-includes.sh
	shellcheck $(wildcard .ci/run) $(call find_files,tools tests docs,*.sh)

# ---- Commands that first install what they need, and then use every processor ----

PACKAGES_build := gcc libc6-dev re2c lemon libjansson-dev $(if $(filter /usr,$(SPIRV_HEADERS)),spirv-headers)
PACKAGES_test := check pkg-config spirv-tools libvulkan-dev mesa-vulkan-drivers graphviz chromium \
                 g++ clang cmake ninja-build git libshaderc-dev glslc
PACKAGES_lint := clang-format clang-tidy shellcheck check libvulkan-dev libshaderc-dev
INSTALL_PACKAGES := tools/install-packages.sh $(PACKAGES_build)
PARALLEL := $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) --no-print-directory -s
.PHONY: lint

lint:
	@$(INSTALL_PACKAGES) $(PACKAGES_lint)
	@$(MAKE) $(PARALLEL) -k lint-files
