/* printf.c: turning the records that --inst-debug-printf wrote back into messages.
 *
 * The format says how a value is shown, and the original module says what type it has. So a format that does
 * not suit its value, such as %d for a float, converts it and cannot misread what follows.
 */
#include "api/compilation.h"
#include "postprocess/optimizer/debug_printf.h"
#include "support/number.h"

#include <math.h>

enum { MOST_DIGITS_IN_FORMAT = 3, MOST_COMPONENTS = 16 };

typedef struct Printer {
    const SpirvListing *listing;
    Arena *scratch;
    Text text;
    const uint32_t *next; /* the record's next value */
} Printer;

typedef struct ValueType {
    uint32_t count, words; /* components, and the words of each; no components if it cannot be printed */
    uint32_t width;
    bool is_float, is_signed;
} ValueType;

/* One % of a format. */
typedef struct Conversion {
    const char *flags; /* with the width and the precision */
    int flags_length;
    char letter;
} Conversion;

static ValueType type_of_value(const SpirvListing *listing, uint32_t id)
{
    const SpirvInstruction *value = listing->definitions[id];
    const SpirvInstruction *type = value ? listing->definitions[value->type] : NULL;
    uint32_t count = 1;
    if (type && type->op == SpvOpTypeVector) {
        count = MIN(type->operands[1], MOST_COMPONENTS);
        type = listing->definitions[type->operands[0]];
    }
    if (!type)
        return (ValueType){ 0 };
    bool is_number = type->op == SpvOpTypeInt || type->op == SpvOpTypeFloat;
    uint32_t width = is_number ? type->operands[0] : type->op == SpvOpTypePointer ? 64 : 32;
    return (ValueType){ count, width > 32 ? 2 : 1, width, type->op == SpvOpTypeFloat,
                        type->op == SpvOpTypeInt && type->operands[1] };
}

static const char *skip_digits(const char *text)
{
    return text + MIN(strspn(text, "0123456789"), MOST_DIGITS_IN_FORMAT);
}

/* Takes the text after a '%'. Returns what follows the conversion, or null if it is none. */
static const char *parse_conversion(const char *text, Conversion *conversion)
{
    conversion->flags = text;
    text = skip_digits(text + strspn(text, "-+ #0"));
    if (*text == '.')
        text = skip_digits(text + 1);
    conversion->flags_length = (int)(text - conversion->flags);
    text += strspn(text, "l");
    if (*text == 'v')
        text = skip_digits(text + 1);
    text += strspn(text, "lh");
    conversion->letter = *text;
    if (!*text || !strchr("diuoxXpaAeEfFgG", *text))
        return NULL;
    return text + 1 + (*text == 'u' && text[1] == 'l'); /* Vulkan's layers also take %ul */
}

static void print_float(Printer *printer, Conversion conversion, double value)
{
    const char *format = arena_format(printer->scratch, "%%%.*s%c", conversion.flags_length, conversion.flags,
                                      conversion.letter);
    bool has_point = false;
    /* Whatever the locale has for a decimal point is all that is not in this list. */
    for (const char *byte = arena_format(printer->scratch, format, value); *byte; byte++) {
        bool is_point = !strchr("0123456789abcdefABCDEF+- xXpPinIN", *byte);
        if (!is_point || !has_point)
            text_add_char(&printer->text, is_point ? '.' : *byte);
        has_point |= is_point;
    }
}

static void print_integer(Printer *printer, Conversion conversion, uint64_t bits)
{
    if (conversion.letter == 'p') {
        text_add(&printer->text, "0x");
        conversion.letter = 'x';
    }
    const char *format = arena_format(printer->scratch, "%%%.*sll%c", conversion.flags_length,
                                      conversion.flags, conversion.letter);
    text_format(&printer->text, format, (unsigned long long)bits);
}

static void print_scalar(Printer *printer, Conversion conversion, ValueType type)
{
    uint64_t bits = printer->next[0] | (type.words > 1 ? (uint64_t)printer->next[1] << 32 : 0);
    printer->next += type.words;
    int64_t integer = extend_sign(bits, 32 * type.words);
    double real = type.is_float    ? float_decode(bits, type.words > 1 ? FLOAT_DOUBLE : FLOAT_SINGLE)
                  : type.is_signed ? (double)integer
                                   : (double)bits;
    if (strchr("aAeEfFgG", conversion.letter))
        print_float(printer, conversion, real);
    else if (type.is_float)
        print_integer(printer, conversion, fabs(real) < 0x1p63 ? (uint64_t)(int64_t)real : 0);
    else
        print_integer(printer, conversion,
                      strchr("di", conversion.letter) ? (uint64_t)integer : bits & low_bits(type.width));
}

static void print_message(Printer *printer, const SpirvInstruction *call)
{
    const SpirvListing *listing = printer->listing;
    const char *format =
        spirv_string(printer->scratch, listing->definitions[call->operands[PRINTF_OPERAND_FORMAT]]->operands);
    uint32_t operand = PRINTF_OPERAND_VALUES;
    char last = '\0';
    while (*format) {
        Conversion conversion;
        const char *after = *format == '%' && operand < call->operand_count
                                ? parse_conversion(format + 1, &conversion)
                                : NULL;
        if (!after) {
            text_add_char(&printer->text, last = *format);
            format += format[0] == '%' && format[1] == '%' ? 2 : 1;
            continue;
        }
        ValueType type = type_of_value(listing, call->operands[operand++]);
        for (uint32_t i = 0; i < type.count; i++) {
            text_add(&printer->text, i ? ", " : "");
            print_scalar(printer, conversion, type);
        }
        last = conversion.letter;
        format = after;
    }
    if (last != '\n')
        text_add_char(&printer->text, '\n');
}

/* The DebugPrintf that wrote the record, or null if none can have. */
static const SpirvInstruction *writer_of(const Printer *printer, const uint32_t *record, size_t available)
{
    const SpirvListing *listing = printer->listing;
    if (available < PRINTF_RECORD_VALUES || record[PRINTF_RECORD_INSTRUCTION] >= listing->count)
        return NULL;
    const SpirvInstruction *call = &listing->instructions[record[PRINTF_RECORD_INSTRUCTION]];
    if (!is_printf_instruction(listing, call, printer->scratch) ||
        call->operands[PRINTF_OPERAND_FORMAT] != record[PRINTF_RECORD_FORMAT])
        return NULL;
    size_t size = PRINTF_RECORD_VALUES;
    for (uint32_t i = PRINTF_OPERAND_VALUES; i < call->operand_count; i++) {
        ValueType type = type_of_value(listing, call->operands[i]);
        size += type.count * type.words;
    }
    return size == record[PRINTF_RECORD_SIZE] && size <= available ? call : NULL;
}

/* Stops at the first record that is cut short or is not of this module. Returns the words before it. */
static size_t print_records(Printer *printer, const uint32_t *data, size_t size)
{
    size_t at = 0;
    for (const SpirvInstruction *call; (call = writer_of(printer, data + at, size - at));) {
        printer->next = data + at + PRINTF_RECORD_VALUES;
        print_message(printer, call);
        at += data[at + PRINTF_RECORD_SIZE];
        arena_reset(printer->scratch);
    }
    return at;
}

static void print_messages(sprig_compiler *compiler)
{
    SpirvWords module = words_of_input(compiler, &compiler->source, "SPIR-V module");
    Printer printer = { spirv_list(module.items, module.count, &compiler->arena, &compiler->diags),
                        &compiler->scratch,
                        { &compiler->arena } };
    SpirvWords words = words_of_input(compiler, &compiler->printf_buffer, "printf buffer");
    if (words.count < PRINTF_BUFFER_DATA)
        diag_fatal(&compiler->diags, 0, "the printf buffer is too short to hold its header");
    const uint32_t *buffer = words.items;
    size_t written = buffer[PRINTF_BUFFER_WRITTEN];
    size_t end = MIN(written, words.count - PRINTF_BUFFER_DATA);
    size_t at = print_records(&printer, buffer + PRINTF_BUFFER_DATA, end);
    /* A full buffer ends in words that no record was given, so there only a wrong first record is a fault. */
    if (at < end && (end == written || (!at && buffer[PRINTF_BUFFER_DATA])))
        diag_error(&compiler->diags, 0, "the record at word %zu of the buffer does not come from this module",
                   at);
    else if (at < written)
        diag_warning(&compiler->diags, 0, "the buffer was full: all messages would need %zu bytes",
                     (written + PRINTF_BUFFER_DATA) * sizeof *buffer);
    compiler->result.data = text_string(&printer.text);
    compiler->result.size = printer.text.bytes.count;
}

const sprig_result *sprig_printf_messages(sprig_compiler *compiler, const sprig_source *module,
                                          const sprig_source *buffer)
{
    compiler->printf_buffer = *buffer;
    return compiler_run(compiler, module, NULL, print_messages);
}
