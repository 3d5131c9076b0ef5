/* assembler.c: turns the standard assembly syntax into words. The grammar says what each operand is. */
#include "spirv_builder/text/text.h"
#include "support/bitset.h"

enum { MAX_SHOWN_LENGTH = 60 };

/* A run of bytes up to a blank or a comment, or a string with its quotes. Empty at the end. */
typedef struct Word {
    const char *text;
    uint32_t length;
} Word;

/* What the assembler must remember of an id. */
typedef struct Id {
    Word name;
    uint32_t number; /* a named id gets its own at the end, when it is known which are free */
    bool is_defined;
    const struct Id *type;
    SpvKind set;    /* of an import */
    uint32_t width; /* of an integer or float type */
    bool is_float, is_signed;
    FloatFormat format;
} Id;

/* A word of the output that waits for the number of a named id. */
typedef struct Blank {
    uint32_t at;
    const Id *id;
} Blank;

typedef struct Assembler {
    Arena *output, *scratch;
    Diagnostics *diags;
    const char *start, *end;
    SourcePosition start_position;
    Word word, following; /* the word at hand, and the one after it */
    SpirvWords words;
    Map ids, opcodes; /* by the hash of their spelling */
    VEC(uint32_t) written_numbers;
    VEC(Id *) named_ids;
    VEC(Blank) blanks;
    uint32_t bound;

    /* Of the instruction at hand. */
    SpvOp op;
    const Id *type, *first_operand;
    GrammarCursor cursor;
} Assembler;

static _Noreturn void fail_at(const Assembler *assembler, Word word, const char *expected)
{
    SourcePosition position = assembler->start_position + (uint32_t)(word.text - assembler->start);
    if (!word.length)
        diag_fatal(assembler->diags, position, "expected %s before the end of the file", expected);
    diag_fatal(assembler->diags, position, "expected %s, not '%.*s'", expected,
               (int)MIN(word.length, MAX_SHOWN_LENGTH), word.text);
}

/* Scanning. */

enum { SPACE = 1, ENDS_WORD = 2 };

/* A NUL follows the text, so a loop needs to look for the end only where it meets one. */
static const uint8_t BYTE_CLASSES[UINT8_MAX + 1] = {
    [' '] = SPACE | ENDS_WORD,  ['\t'] = SPACE | ENDS_WORD, ['\n'] = SPACE | ENDS_WORD,
    ['\v'] = SPACE | ENDS_WORD, ['\f'] = SPACE | ENDS_WORD, ['\r'] = SPACE | ENDS_WORD,
    [';'] = ENDS_WORD,          ['\0'] = ENDS_WORD,
};

static const char *skip_space(const char *at, const char *end)
{
    for (;;) {
        while (BYTE_CLASSES[(uint8_t)*at] & SPACE)
            at++;
        if (*at != ';')
            return at;
        if (!(at = memchr(at, '\n', (size_t)(end - at))))
            return end;
    }
}

static Word scan_word(const Assembler *assembler, const char *at)
{
    const char *end = assembler->end, *start = at = skip_space(at, end);

    if (*at == '"') {
        for (at++; at < end && *at != '"'; at++)
            at += *at == '\\';
        if (at++ >= end)
            fail_at(assembler, (Word){ start, 1 }, "a string that ends");
    } else {
        while (!(BYTE_CLASSES[(uint8_t)*at] & ENDS_WORD) || (!*at && at < end))
            at++;
    }
    return (Word){ start, (uint32_t)(at - start) };
}

static Word take_word(Assembler *assembler)
{
    Word taken = assembler->word;
    assembler->word = assembler->following;
    assembler->following = scan_word(assembler, assembler->word.text + assembler->word.length);
    return taken;
}

static bool word_is(Word word, const char *text)
{
    return word.length == strlen(text) && memcmp(word.text, text, word.length) == 0;
}

static bool is_at_next_instruction(const Assembler *assembler)
{
    Word word = assembler->word;
    bool is_opcode = word.length > 2 && word.text[0] == 'O' && word.text[1] == 'p' && word.text[2] >= 'A' &&
                     word.text[2] <= 'Z';
    return !word.length || is_opcode || word_is(assembler->following, "=");
}

/* Decimal, or hexadecimal after "0x". */
static bool parse_unsigned(const char *text, uint32_t length, uint64_t *value)
{
    bool is_hexadecimal = length > 2 && text[0] == '0' && (text[1] | ' ') == 'x';
    uint32_t base = is_hexadecimal ? 16 : 10;

    *value = 0;
    for (uint32_t i = is_hexadecimal ? 2 : 0; i < length; i++) {
        char letter = (char)(text[i] | ' ');
        uint32_t digit = text[i] >= '0' && text[i] <= '9' ? (uint32_t)(text[i] - '0')
                         : letter >= 'a' && letter <= 'f' ? (uint32_t)(letter - 'a' + 10)
                                                          : base;
        if (digit >= base || *value > (UINT64_MAX - digit) / base)
            return false;
        *value = *value * base + digit;
    }
    return length > 0;
}

/* Ids. */

/* Zero unless the id is written as a number that it can keep. */
static uint32_t written_number(Word word)
{
    uint64_t number;
    bool is_number = word.length > 1 && word.text[0] == '%' && word.text[1] != '0' &&
                     parse_unsigned(word.text + 1, word.length - 1, &number) && number < SPIRV_MAX_ID_BOUND;
    return is_number ? (uint32_t)number : 0;
}

/* For any struct that starts with its name. */
static bool has_name(const void *object, const void *wanted)
{
    const Word *name = object, *word = wanted;
    return name->length == word->length && memcmp(name->text, word->text, word->length) == 0;
}

static Id *take_id(Assembler *assembler)
{
    Word word = take_word(assembler);
    if (word.length < 2 || word.text[0] != '%')
        fail_at(assembler, word, "an id such as %name");

    uint64_t hash = hash_bytes(word.text, word.length);
    Id *id = map_find(&assembler->ids, hash, has_name, &word);
    if (id)
        return id;
    id = ARENA_NEW(assembler->scratch, Id);
    id->name = word;
    id->number = written_number(word);
    if (id->number)
        VEC_PUSH(assembler->scratch, assembler->written_numbers, id->number);
    else
        VEC_PUSH(assembler->scratch, assembler->named_ids, id);
    assembler->bound = MAX(assembler->bound, id->number + 1);
    map_add(assembler->scratch, &assembler->ids, hash, id);
    return id;
}

/* In the order of their first mention, with the lowest numbers that the text does not use. */
static void number_named_ids(Assembler *assembler)
{
    Bitset taken = bitset_new(assembler->scratch, assembler->bound + assembler->named_ids.count);
    uint32_t number = 0;

    VEC_FOR_EACH (uint32_t, written, assembler->written_numbers)
        bitset_add(taken, *written);
    VEC_FOR_EACH (Id *, id, assembler->named_ids) {
        while (bitset_has(taken, ++number))
            continue;
        if (number >= SPIRV_MAX_ID_BOUND)
            fail_at(assembler, (*id)->name, "no more ids than SPIR-V allows");
        (*id)->number = number;
    }
    assembler->bound = MAX(assembler->bound, number + 1);
    VEC_FOR_EACH (Blank, blank, assembler->blanks)
        assembler->words.items[blank->at] = blank->id->number;
}

/* Operands. */

static void emit(Assembler *assembler, uint32_t word)
{
    VEC_PUSH(assembler->output, assembler->words, word);
}

static void emit_id(Assembler *assembler, const Id *id)
{
    if (!id->number)
        VEC_PUSH(assembler->scratch, assembler->blanks, (Blank){ assembler->words.count, id });
    emit(assembler, id->number);
}

static void emit_string(Assembler *assembler, Word word)
{
    uint32_t packed = 0, count = 0;

    if (*word.text != '"' || memchr(word.text, '\0', word.length))
        fail_at(assembler, word, "a string");
    for (uint32_t i = 1; i + 1 < word.length; i++) {
        i += word.text[i] == '\\';
        packed |= (uint32_t)(uint8_t)word.text[i] << count % 4 * 8;
        if (++count % 4 == 0) {
            emit(assembler, packed);
            packed = 0;
        }
    }
    emit(assembler, packed);
}

/* A signed type also takes any pattern of its bits in hexadecimal. */
static bool parse_integer(Word word, const Id *type, uint64_t *bits)
{
    bool is_negative = *word.text == '-', is_pattern = word.length > 1 && (word.text[1] | ' ') == 'x';
    uint64_t sign = (uint64_t)1 << (type->width - 1);
    uint64_t limit = is_negative ? sign : type->is_signed && !is_pattern ? sign - 1 : sign | (sign - 1);

    if (!parse_unsigned(word.text + is_negative, word.length - is_negative, bits) || *bits > limit ||
        (is_negative && !type->is_signed))
        return false;
    *bits = is_negative ? -*bits : type->is_signed ? (*bits ^ sign) - sign : *bits;
    return true;
}

static void emit_number(Assembler *assembler, Word word, const Id *type)
{
    uint64_t bits;

    if (!type || !type->width || type->width > 64)
        fail_at(assembler, word, "an integer or float type, declared before a number of it");
    if (type->is_float ? !float_parse(word.text, word.length, type->format, &bits)
                       : !parse_integer(word, type, &bits))
        fail_at(assembler, word,
                arena_format(assembler->scratch, "%s of %u bits",
                             type->is_float    ? "a float"
                             : type->is_signed ? "a signed integer"
                                               : "an unsigned integer",
                             type->width));
    emit(assembler, (uint32_t)bits);
    if (type->width > 32)
        emit(assembler, (uint32_t)(bits >> 32));
}

static _Noreturn void fail_to_find(const Assembler *assembler, Word word, SpvKind kind, const char *what)
{
    Suggestion suggestion = { .word = arena_string(assembler->scratch, word.text,
                                                   MIN(word.length, MAX_SHOWN_LENGTH)) };

    for (uint32_t i = 0; i < grammar_kinds[kind].entry_count; i++)
        suggestion_consider(&suggestion, grammar_name(&grammar_entries[grammar_kinds[kind].first_entry + i]));
    fail_at(assembler, word,
            suggestion.best ? arena_format(assembler->scratch, "%s such as '%s'", what, suggestion.best)
                            : what);
}

static uint32_t enumerant_value(const Assembler *assembler, Word word, SpvKind kind)
{
    const GrammarEntry *entry = grammar_find_name(kind, word.text, word.length);
    uint64_t number;

    if (entry)
        return entry->value;
    if (grammar_category(kind) == GRAMMAR_BIT_ENUM && word_is(word, "None"))
        return 0;
    if (!parse_unsigned(word.text, word.length, &number) || number > UINT32_MAX)
        fail_to_find(assembler, word, kind,
                     arena_format(assembler->scratch, "a name of %s", grammar_kind_name(kind)));
    return (uint32_t)number;
}

static void emit_enumerant(Assembler *assembler, Word word, SpvKind kind)
{
    const char *end = word.text + word.length, *part = word.text;
    uint32_t value = 0;

    for (const char *bar;
         grammar_category(kind) == GRAMMAR_BIT_ENUM && (bar = memchr(part, '|', (size_t)(end - part)));
         part = bar + 1)
        value |= enumerant_value(assembler, (Word){ part, (uint32_t)(bar - part) }, kind);
    value |= enumerant_value(assembler, (Word){ part, (uint32_t)(end - part) }, kind);
    if (!grammar_take_enumerant(&assembler->cursor, kind, value))
        fail_to_find(assembler, word, kind, "a value that the grammar has");
    emit(assembler, value);
}

static void emit_extended_instruction(Assembler *assembler, Word word)
{
    SpvKind set = assembler->first_operand ? assembler->first_operand->set : SpvKindNone;
    uint32_t number = enumerant_value(assembler, word, set);
    const GrammarEntry *entry = grammar_find(set, number);

    if (entry && !spirv_is_nonsemantic_set(grammar_kind_name(set)))
        grammar_start(&assembler->cursor, entry);
    emit(assembler, number);
}

static void emit_spec_constant_op(Assembler *assembler, Word word)
{
    const char *name = arena_format(assembler->scratch, "Op%.*s", (int)word.length, word.text);
    const GrammarEntry *entry = grammar_find_name(SpvKindOp, name, strlen(name));

    if (!entry)
        fail_at(assembler, word, "an opcode without its 'Op'");
    grammar_start(&assembler->cursor, entry);
    emit(assembler, entry->value);
}

static void emit_operand(Assembler *assembler, SpvKind kind)
{
    static const Id UNSIGNED = { .width = 32 },
                    FLOAT = { .width = 32, .is_float = true, .format = FLOAT_SINGLE };

    if (grammar_category(kind) == GRAMMAR_ID) {
        const Id *id = take_id(assembler);
        assembler->first_operand = assembler->first_operand ? assembler->first_operand : id;
        emit_id(assembler, id);
        return;
    }
    Word word = take_word(assembler);
    if (grammar_category(kind) != GRAMMAR_LITERAL)
        emit_enumerant(assembler, word, kind);
    else if (kind == SpvKindLiteralString)
        emit_string(assembler, word);
    else if (kind == SpvKindLiteralExtInstInteger)
        emit_extended_instruction(assembler, word);
    else if (kind == SpvKindLiteralSpecConstantOpInteger)
        emit_spec_constant_op(assembler, word);
    else if (kind == SpvKindLiteralContextDependentNumber)
        emit_number(assembler, word, assembler->type);
    else if (assembler->op == SpvOpSwitch)
        emit_number(assembler, word, assembler->first_operand->type);
    else
        emit_number(assembler, word, kind == SpvKindLiteralFloat ? &FLOAT : &UNSIGNED);
}

/* Instructions. */

static void remember_result(const Assembler *assembler, Id *result, uint32_t first_operand)
{
    const uint32_t *operands = assembler->words.items + first_operand;

    result->is_defined = true;
    result->type = assembler->type;
    if (assembler->op == SpvOpExtInstImport) {
        result->set = grammar_extended_set(spirv_string(assembler->scratch, operands));
    } else if (assembler->op == SpvOpTypeInt) {
        result->width = operands[0];
        result->is_signed = operands[1];
    } else if (assembler->op == SpvOpTypeFloat) {
        result->width = operands[0];
        result->is_float = true;
        result->format = float_format_of(operands, assembler->words.count - first_operand);
    }
}

static void emit_operands(Assembler *assembler, const GrammarEntry *entry)
{
    assembler->first_operand = NULL;
    grammar_start(&assembler->cursor, entry);
    while (!is_at_next_instruction(assembler)) {
        SpvKind kind = grammar_next(&assembler->cursor);
        if (kind == SpvKindNone)
            fail_at(assembler, assembler->word,
                    arena_format(assembler->scratch, "the end of %s", grammar_name(entry)));
        emit_operand(assembler, kind);
    }
    if (!grammar_may_end(&assembler->cursor))
        fail_at(assembler, assembler->word,
                arena_format(assembler->scratch, "another operand of %s", grammar_name(entry)));
}

typedef struct Opcode {
    Word name;
    const GrammarEntry *entry;
} Opcode;

/* A text has few different ones, and the grammar's search compares many long names. */
static const GrammarEntry *find_opcode(Assembler *assembler, Word word)
{
    uint64_t hash = hash_bytes(word.text, word.length);
    Opcode *opcode = map_find(&assembler->opcodes, hash, has_name, &word);

    if (!opcode) {
        opcode = ARENA_NEW(assembler->scratch, Opcode);
        *opcode = (Opcode){ word, grammar_find_name(SpvKindOp, word.text, word.length) };
        map_add(assembler->scratch, &assembler->opcodes, hash, opcode);
    }
    if (!opcode->entry)
        fail_to_find(assembler, word, SpvKindOp, "an opcode");
    return opcode->entry;
}

static void assemble_instruction(Assembler *assembler)
{
    Word first = assembler->word;
    Id *result = word_is(assembler->following, "=") ? take_id(assembler) : NULL;
    uint32_t start = assembler->words.count;

    if (result && result->is_defined)
        fail_at(assembler, first, "an id that is not defined yet");
    if (result)
        take_word(assembler);
    Word opcode = take_word(assembler);
    const GrammarEntry *entry = find_opcode(assembler, opcode);
    if (entry->has_result != (result != NULL))
        fail_at(assembler, first, result ? "no result for this instruction" : "a result, as in '%name ='");

    assembler->op = (SpvOp)entry->value;
    emit(assembler, entry->value);
    assembler->type = entry->has_type ? take_id(assembler) : NULL;
    if (assembler->type)
        emit_id(assembler, assembler->type);
    if (result)
        emit_id(assembler, result);
    uint32_t first_operand = assembler->words.count;
    emit_operands(assembler, entry);

    if (assembler->words.count - start > SPIRV_MAX_INSTRUCTION_WORDS)
        fail_at(assembler, opcode, "an instruction of at most 65535 words");
    assembler->words.items[start] |= (assembler->words.count - start) << SpvWordCountShift;
    if (result)
        remember_result(assembler, result, first_operand);
}

/* Looks in the comments before the first instruction. */
static uint32_t commented_version(const Assembler *assembler)
{
    static const char PREFIX[] = "; Version: 1.";
    const char *found = strstr(assembler->start, PREFIX);
    char minor = found && found < assembler->word.text ? found[sizeof PREFIX - 1] : '6';

    return SPIRV_VERSION(1, minor >= '0' && minor <= '6' ? minor - '0' : 6);
}

SpirvWords spirv_assemble(const char *path, const char *text, size_t length, uint32_t spirv_version,
                          Arena *output, Arena *scratch, Diagnostics *diags)
{
    if (length > SOURCE_SIZE_LIMIT)
        diag_fatal(diags, 0, "the assembly is longer than %d bytes", SOURCE_SIZE_LIMIT);
    SourceFile *file = sources_add_file(diags->sources, path, text, length);
    Assembler assembler = { output,
                            scratch,
                            diags,
                            file->text,
                            file->text + file->length,
                            sources_enter_file(diags->sources, file, 0),
                            .bound = 1 };

    assembler.following = scan_word(&assembler, assembler.start);
    take_word(&assembler);
    for (uint32_t i = 0; i < SPIRV_HEADER_SIZE; i++)
        emit(&assembler, 0);
    assembler.words.items[SPIRV_HEADER_MAGIC] = SpvMagicNumber;
    assembler.words.items[SPIRV_HEADER_VERSION] =
        spirv_version ? spirv_version : commented_version(&assembler);
    while (assembler.word.length)
        assemble_instruction(&assembler);
    number_named_ids(&assembler);
    assembler.words.items[SPIRV_HEADER_BOUND] = assembler.bound;
    return assembler.words;
}
