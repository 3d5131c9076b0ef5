# sprig. Plain `make` gives build/sprig and installs nothing.
#
#   make demo, test, lint, bench     each first installs the packages that it lacks
#   make libraries, install, dist    PREFIX and DESTDIR apply
#
# MODE=debug, sanitize, thread or coverage builds into build/MODE, with the IR checker after every pass.
# SPIRV_HEADERS is the prefix under which SPIRV-Headers are installed.
MODE ?= release
SPIRV_HEADERS ?= /usr
# The prefix of glslc, glslang, SPIRV-Tools and libshaderc, for comparisons.
PEERS ?= /usr
BUILD ?= build
PREFIX ?= /usr/local
LEMON_TEMPLATE ?= /usr/share/lemon/lempar.c

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean always

# `release` compiles the libraries, and `program` the program that is released with them.
MODES := release program debug sanitize thread coverage fuzz
folder_of = $(if $(filter release,$(1)),$(BUILD),$(BUILD)/$(1))
OUT := $(call folder_of,$(MODE))
# A release tarball comes with its generated sources.
GENERATED := $(or $(wildcard generated),$(BUILD)/generated)

all: $(OUT)/sprig

clean:
	$(RM) -r $(BUILD)

# ---- Flags ----

# clang needs another linker for link-time optimization.
LINK_TIME := $(if $(findstring clang,$(shell $(CC) --version 2>/dev/null || true)),,-flto=auto)

# glibc asks the processor about itself at each start, which in a virtual machine takes longer than compiling
# a small shader. musl does not.
PROGRAM_CC ?= $(or $(if $(filter default,$(origin CC)),$(shell command -v musl-gcc)),$(CC))
compiler_of = $(if $(filter program,$(1)),$(PROGRAM_CC),$(CC))

FLAGS_release := -O2 -DNDEBUG $(LINK_TIME) -fPIC -fvisibility=hidden
FLAGS_program := -O2 -DNDEBUG $(LINK_TIME) $(if $(LINK_program),-fno-pie)
FLAGS_debug := -O0 -g
FLAGS_sanitize := -Og -g -DARENA_CHUNK_SIZE=0 -fsanitize=address,undefined -fno-sanitize-recover=all
FLAGS_thread := -O0 -g -fsanitize=thread
FLAGS_fuzz := -O1 -g -DARENA_CHUNK_SIZE=0 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FLAGS_coverage := -O0 -g --coverage
# Loading libraries and relocating would take longer than compiling a shader does.
# Each segment of the file costs a mapping and its page faults.
LINK_program := -static -Wl,-z,noseparate-code,--gc-sections

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wno-missing-field-initializers -Wno-unused-parameter
LANGUAGE := -std=c11 -I. -I$(GENERATED) $(if $(filter /usr,$(SPIRV_HEADERS)),,-isystem $(SPIRV_HEADERS)/include)
PROGRAM_LIBRARIES := -lm -pthread

# ---- Sources ----

find_files = $(sort $(shell find $(1) -name '$(2)'))
LIBRARY_FOLDERS := support spirv_builder frontend postprocess api
LEXERS := $(patsubst %.re,$(GENERATED)/%.c,$(call find_files,$(LIBRARY_FOLDERS),*.re))
PARSERS := $(patsubst %.y,$(GENERATED)/%.c,$(call find_files,$(LIBRARY_FOLDERS),*.y))
GENERATED_SOURCES := $(LEXERS) $(PARSERS) $(GENERATED)/grammar_tables.c
SHADERC_SOURCES := $(call find_files,api/shaderc,*.c)
LIBRARY_SOURCES := $(filter-out $(SHADERC_SOURCES),$(call find_files,$(LIBRARY_FOLDERS),*.c)) $(GENERATED_SOURCES)
PROGRAM_SOURCES := $(call find_files,tools/sprig,*.c)
# What is in tests/programs/ has a main function of its own.
TEST_SOURCES := $(filter-out tests/programs/% tools/sprig/main.c,$(call find_files,tests,*.c) $(PROGRAM_SOURCES))

# A stamp changes only when its text does, so that a new setting rebuilds what depends on it.
stamp = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@

# ---- Generated sources ----

ifneq ($(GENERATED),generated)

$(GENERATED)/%.c: %.re
	@mkdir -p $(@D)
	re2c -W -Werror --no-generation-date $< -o $@

$(GENERATED)/%.c: %.y
	@mkdir -p $(@D)
	lemon -T$(LEMON_TEMPLATE) -d$(@D) $<

# The page of `sprig explain` is part of the program: each of its files becomes the items of an array.
PAGE_BYTES := $(patsubst %,$(GENERATED)/%.bytes,$(wildcard tools/sprig/explain/page/*))

$(GENERATED)/%.bytes: %
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(GENERATED)/headers.stamp: always
	$(call stamp,$(SPIRV_HEADERS))

$(GENERATED)/generate_grammar: $(wildcard tools/generate/grammar*.[ch])
	@mkdir -p $(@D)
	$(CC) -std=c11 -I. -O1 $(WARNINGS) $(filter %.c,$^) -ljansson -o $@

$(GENERATED)/grammar_tables.c: $(GENERATED)/generate_grammar spirv_builder/optional_names.txt $(GENERATED)/headers.stamp
	$< $(SPIRV_HEADERS)/include/spirv/unified1 spirv_builder/optional_names.txt $(GENERATED)
	install -D -m 644 -t $(GENERATED)/spirv/unified1 $(SPIRV_HEADERS)/include/spirv/unified1/GLSL.std.450.h

$(GENERATED)/spirv_names.h: $(GENERATED)/grammar_tables.c ;

endif

# ---- Objects and programs, in each mode ----

objects_of = $(patsubst %.c,$(call folder_of,$(1))/objects/%.o,$(2))

define MODE_RULES
$(2)/flags.stamp: always
	$$(call stamp,$$(call compiler_of,$(1)) $$(FLAGS_$(1)) $$(CPPFLAGS) $$(CFLAGS))

$(2)/objects/%.o: %.c $(2)/flags.stamp | $$(GENERATED_SOURCES) $$(PAGE_BYTES)
	@mkdir -p $$(@D)
	$$(call compiler_of,$(1)) $$(LANGUAGE) $$(WARNINGS) $$(FLAGS_$(1)) $$(CPPFLAGS) $$(CFLAGS) -MMD -MP -c $$< -o $$@

# lemon's template declares nothing, and fetches its context where that is not used.
$$(call objects_of,$(1),$$(PARSERS)): private WARNINGS += -Wno-missing-prototypes -Wno-unused-variable

$(BUILD)/$(1)/sprig: $$(call objects_of,$(1),$$(PROGRAM_SOURCES) $$(LIBRARY_SOURCES))
	$$(call compiler_of,$(1)) $$(FLAGS_$(1)) $$(CFLAGS) $$(LINK_$(1)) $$(LDFLAGS) $$^ $$(PROGRAM_LIBRARIES) -o $$@

$(2)/tests: $$(call objects_of,$(1),$$(TEST_SOURCES) $$(LIBRARY_SOURCES))
	$$(CC) $$(FLAGS_$(1)) $$(CFLAGS) $$(LDFLAGS) $$^ $$(shell pkg-config --libs check vulkan) $$(PROGRAM_LIBRARIES) -o $$@

-include $$(shell find $(2)/objects -name '*.d' 2>/dev/null)
endef

$(foreach mode,$(MODES),$(eval $(call MODE_RULES,$(mode),$(call folder_of,$(mode)))))

$(BUILD)/sprig: $(BUILD)/program/sprig
	install $< $@

# ---- Libraries and packages ----

VERSION := $(shell sed -n 's/.*define SPRIG_VERSION "\(.*\)"/\1/p' api/sprig.h)
# Before 1.0, each minor version may change the binary interface.
ABI := $(basename $(VERSION))
LIBRARY_NAMES := libsprig libsprig-shaderc
INSTALLED := $(DESTDIR)$(PREFIX)
OBJCOPY ?= objcopy
.PHONY: libraries install install-libraries dist

libraries: $(foreach name,$(LIBRARY_NAMES),$(BUILD)/$(name).a $(BUILD)/$(name).so)

# One object, in which every symbol that sprig.h does not declare is local.
JOIN_OBJECTS = $(CC) $(FLAGS_release) $(CFLAGS) -r $(if $(LINK_TIME),-flinker-output=nolto-rel) $^ -o $@ && \
               $(OBJCOPY) --localize-hidden $@

$(BUILD)/libsprig.o: $(call objects_of,release,$(LIBRARY_SOURCES))
	$(JOIN_OBJECTS)

$(BUILD)/libsprig-shaderc.o: $(call objects_of,release,$(SHADERC_SOURCES))
	$(JOIN_OBJECTS)

$(BUILD)/%.a: $(BUILD)/%.o $(BUILD)/libsprig.o
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/%.so: $(BUILD)/%.o $(BUILD)/libsprig.o
	$(CC) -shared -Wl,-Bsymbolic,-soname,$(@F).$(ABI) $(LDFLAGS) $^ -lm -o $@
	ln -sf $(@F) $@.$(ABI)

$(BUILD)/sprig.1: tools/package/manual.sh $(BUILD)/sprig
	$< $(BUILD)/sprig >$@

fill_in = sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@ABI@|$(ABI)|; s|@NAME@|$(2)|' tools/package/$(1)

install-libraries: libraries
	install -D -m 644 -t '$(INSTALLED)/include' api/sprig.h
	install -D -m 644 -t '$(INSTALLED)/lib' $(LIBRARY_NAMES:%=$(BUILD)/%.a)
	for name in $(LIBRARY_NAMES); do \
	    install -m 644 $(BUILD)/$$name.so '$(INSTALLED)'/lib/$$name.so.$(ABI) && \
	    ln -sf $$name.so.$(ABI) '$(INSTALLED)'/lib/$$name.so || exit; \
	done
	install -d '$(INSTALLED)/lib/pkgconfig'
	$(call fill_in,sprig.pc.in,sprig) >'$(INSTALLED)/lib/pkgconfig/sprig.pc'
	$(call fill_in,sprig.pc.in,sprig-shaderc) >'$(INSTALLED)/lib/pkgconfig/sprig-shaderc.pc'
	install -D -m 644 -t '$(INSTALLED)/lib/cmake/sprig' tools/package/sprig-config.cmake
	$(call fill_in,sprig-config-version.cmake.in) >'$(INSTALLED)/lib/cmake/sprig/sprig-config-version.cmake'
	install -D -m 644 -t '$(INSTALLED)/share/doc/sprig' LICENSE

install: install-libraries $(BUILD)/sprig $(BUILD)/sprig.1
	install -D -t '$(INSTALLED)/bin' $(BUILD)/sprig
	for tool in glslang dxc opt; do ln -sf sprig '$(INSTALLED)'/bin/sprig-$$tool || exit; done
	install -D -m 644 -t '$(INSTALLED)/share/man/man1' $(BUILD)/sprig.1
	install -D -m 644 tools/package/completion.sh '$(INSTALLED)/share/bash-completion/completions/sprig'

DIST := sprig-$(VERSION)

dist: $(GENERATED_SOURCES)
	$(RM) -r $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)/generated
	cp -R $(wildcard .ci .clang-* *.md) Makefile LICENSE $(CODE_FOLDERS) testdata docs $(BUILD)/$(DIST)
	cp -R $(GENERATED)/. $(BUILD)/$(DIST)/generated
	cd $(BUILD)/$(DIST)/generated && find . -type f \( -perm -u+x -o -name '*.out' -o -name '*.stamp' \) -delete
	tar -C $(BUILD) --owner=0 --group=0 --sort=name -czf $(BUILD)/$(DIST).tar.gz $(DIST)
	$(RM) -r $(BUILD)/$(DIST)

# ---- Tests ----

export SPIRV_VAL ?= $(firstword $(wildcard $(SPIRV_HEADERS)/bin/spirv-val) spirv-val)

# The test program of one mode. ONLY=word runs the tests whose names or files contain the word.
.PHONY: check
check: $(OUT)/tests $(OUT)/sprig
	$(OUT)/tests $(ONLY)

$(BUILD)/thread/stress: tests/programs/stress.c $(call objects_of,thread,$(LIBRARY_SOURCES))
	$(CC) -Iapi $(FLAGS_thread) $^ -lm -pthread -o $@

# The real libshaderc, to compare with. Debian's shared one lacks parts of itself, so its static one is used.
DEBIAN_SHADERC = -Wl,--start-group -lshaderc_combined \
                 $(shell pkg-config --libs spirv glslang SPIRV-Tools) -Wl,--end-group
OTHER_SHADERC = -L$(PEERS)/lib -Wl,-rpath,$(PEERS)/lib -lshaderc
PEER_SHADERC = $(if $(filter /usr,$(PEERS)),$(DEBIAN_SHADERC),$(OTHER_SHADERC))

$(BUILD)/peers.stamp: always
	$(call stamp,$(PEERS))

$(BUILD)/peer-shaderc-user: $(call objects_of,debug,tests/programs/shaderc_user.c) $(BUILD)/peers.stamp
	$(CXX) $< $(PEER_SHADERC) -o $@

# Every test: under the sanitizers, and with the release build and its packages.
.PHONY: check-all
check-all: $(addprefix $(BUILD)/,sprig sprig.1 peer-shaderc-user sanitize/tests sanitize/sprig thread/stress thread/sprig random-programs) libraries dist
	$(if $(ONLY),,$(BUILD)/random-programs -n 224 -c $(BUILD)/sprig -v $(SPIRV_VAL) -o $(BUILD)/random)
	RELEASE=$(BUILD) $(BUILD)/sanitize/tests $(ONLY)

BENCH_SOURCES := $(call find_files,tools/bench tools/sprig/system,*.c) tools/sprig/words.c $(wildcard support/*.c)

$(BUILD)/bench: $(call objects_of,release,$(BENCH_SOURCES)) $(BUILD)/libsprig.a $(BUILD)/peers.stamp
	$(CXX) $(FLAGS_release) $(filter-out %.stamp,$^) $(PEER_SHADERC) -pthread -o $@

RANDOM_SOURCES := $(call find_files,tools/random,*.c) tests/harness/device.c $(addprefix support/,arena.c map.c text.c vec.c)

$(BUILD)/random-programs: $(call objects_of,release,$(RANDOM_SOURCES))
	$(CC) $(FLAGS_release) $^ $(shell pkg-config --libs vulkan) -lm -o $@

$(BUILD)/fuzz/target: $(call objects_of,fuzz,tools/fuzz/target.c $(LIBRARY_SOURCES))
	$(CC) $(FLAGS_fuzz) -fsanitize=fuzzer $^ -lm -o $@

# Long runs, which docs/testing.md describes.
PROGRAMS ?= 1000
TARGETS ?= preprocessor glsl hlsl reader assembler
MINUTES ?= 15
.PHONY: coverage random-programs fuzz

coverage: $(BUILD)/coverage/tests $(BUILD)/coverage/sprig
	find $(BUILD)/coverage -name '*.gcda' -delete
	$<
	@gcov -n $(call objects_of,coverage,$(filter-out $(GENERATED)/%,$(LIBRARY_SOURCES))) 2>/dev/null | tail -n 1

random-programs: $(OUT)/sprig $(BUILD)/random-programs
	$(BUILD)/random-programs -n $(PROGRAMS) -c $(OUT)/sprig -v $(SPIRV_VAL) -o $(BUILD)/random $(addprefix -g ,$(GLSLC))

fuzz: $(BUILD)/sprig $(BUILD)/random-programs
	@$(INSTALL_PACKAGES) clang libclang-rt-dev
	$(MAKE) CC=clang $(BUILD)/fuzz/target
	for target in $(TARGETS); do tools/fuzz/run.sh $(BUILD) $$target $$(($(MINUTES) * 60)) || exit; done

# ---- Lint ----

CODE_FOLDERS := $(LIBRARY_FOLDERS) tools tests
# FILES='a.c b.c' lints only those.
FILES ?= $(call find_files,$(CODE_FOLDERS),*.[ch])
.PHONY: lint-files

$(BUILD)/lint/%.passed: %.c .clang-tidy $(call find_files,$(CODE_FOLDERS),*.h) | $(GENERATED_SOURCES) $(PAGE_BYTES)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) -Iapi -fno-caret-diagnostics
	@touch $@

lint-files: $(patsubst %.c,$(BUILD)/lint/%.passed,$(filter %.c,$(FILES)))
	@clang-format --dry-run -Werror $(FILES)
	tools/check-includes.sh
	shellcheck $(wildcard .ci/run) $(call find_files,tools tests docs,*.sh)

# ---- Commands that first install what they need, and then use every processor ----

PACKAGES_build := gcc libc6-dev musl-tools re2c lemon libjansson-dev $(if $(filter /usr,$(SPIRV_HEADERS)),spirv-headers)
PACKAGES_test := check pkg-config spirv-headers spirv-tools libvulkan-dev mesa-vulkan-drivers graphviz chromium \
                 g++ clang cmake ninja-build git libshaderc-dev glslang-dev locales patch strace glslc
PACKAGES_lint := clang-format clang-tidy shellcheck check libvulkan-dev libshaderc-dev
PACKAGES_bench := glslc glslang-tools spirv-tools libshaderc-dev glslang-dev g++ pkg-config graphviz time
INSTALL_PACKAGES := tools/install-packages.sh $(PACKAGES_build)
PARALLEL := $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) --no-print-directory -s
.PHONY: demo packages-for-tests test lint bench

demo:
	@$(INSTALL_PACKAGES) graphviz
	@$(MAKE) $(PARALLEL) $(OUT)/sprig
	@tools/demo.sh $(OUT)/sprig $(BUILD)/demo

packages-for-tests:
	@$(INSTALL_PACKAGES) $(PACKAGES_test)

test: packages-for-tests
	@$(MAKE) $(PARALLEL) check-all

bench:
	@$(INSTALL_PACKAGES) $(PACKAGES_bench)
	@$(MAKE) $(PARALLEL) $(BUILD)/sprig $(addprefix $(BUILD)/,bench libsprig-shaderc.so)
	@$(BUILD)/bench $(BUILD) $(PEERS) $(ONLY)

lint:
	@$(INSTALL_PACKAGES) $(PACKAGES_lint)
	@$(MAKE) $(PARALLEL) -k lint-files
