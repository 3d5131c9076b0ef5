/* words.re: the spellings of GLSL's numbers, and of its numeric, image and sampler types. */
#include "frontend/glsl/types/types.h"
#include "frontend/glsl/syntax.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:yyfill:enable = 0;
    re2c:tags = 1;
*/

static const Availability ALWAYS = { 0 };

static bool number(NumberForm *form, Scalar scalar, ptrdiff_t length)
{
    *form = (NumberForm){ scalar, (size_t)length, glsl_arithmetic_availability(scalar) };
    return true;
}

bool glsl_scan_number(const char *text, NumberForm *form)
{
    const char *YYCURSOR = text, *YYMARKER, *suffix;
    /*!stags:re2c:number format = "const char *@@ = NULL;"; */
    /*!local:re2c:number
        digits   = [0-9]+;
        whole    = digits | '0x' [0-9a-fA-F]+;
        exponent = 'e' [+-]? digits;
        real     = (digits "." digits? | "." digits) exponent? | digits exponent;
        end      = "\x00";

        whole @suffix end               { return number(form, SCALAR_INT, suffix - text); }
        whole @suffix 'u' end           { return number(form, SCALAR_UINT, suffix - text); }
        whole @suffix 's' end           { return number(form, SCALAR_INT16, suffix - text); }
        whole @suffix 'us' end          { return number(form, SCALAR_UINT16, suffix - text); }
        whole @suffix 'l' end           { return number(form, SCALAR_INT64, suffix - text); }
        whole @suffix 'ul' end          { return number(form, SCALAR_UINT64, suffix - text); }
        real @suffix 'f'? end           { return number(form, SCALAR_FLOAT, suffix - text); }
        real @suffix 'lf' end  { return number(form, SCALAR_DOUBLE, suffix - text); }
        real @suffix 'hf' end  { return number(form, SCALAR_HALF, suffix - text); }
        *                               { return false; }
    */
}

/* What comes before "vec", "mat", "sampler" and so on, or the whole name of a scalar. */
static bool scan_scalar(const char *YYCURSOR, Scalar *scalar, Availability *availability)
{
    const char *YYMARKER;
    static const Availability INT32 = NEEDS(EXT_shader_explicit_arithmetic_types_int32);
    static const Availability FLOAT32 = NEEDS(EXT_shader_explicit_arithmetic_types_float32);
    static const Availability FLOAT64 = NEEDS(EXT_shader_explicit_arithmetic_types_float64);
    const Availability *by_size = NULL;
    /*!local:re2c:scalar
        end   = "\x00";
        shape = "vec" | "sampler" | "texture" | "image" | "subpass" | "attachment";

        "bool" end | "bvec"                       { *scalar = SCALAR_BOOL; goto found; }
        "int" end | "i" shape                     { *scalar = SCALAR_INT; goto found; }
        "uint" end | "u" shape                    { *scalar = SCALAR_UINT; goto found; }
        "float" end | shape | "mat"               { *scalar = SCALAR_FLOAT; goto found; }
        "double" end | "dvec" | "dmat"            { *scalar = SCALAR_DOUBLE; goto found; }
        "int8_t" end | "i8vec"                    { *scalar = SCALAR_INT8; goto found; }
        "uint8_t" end | "u8vec"                   { *scalar = SCALAR_UINT8; goto found; }
        "int16_t" end | "i16vec"                  { *scalar = SCALAR_INT16; goto found; }
        "uint16_t" end | "u16vec"                 { *scalar = SCALAR_UINT16; goto found; }
        "int32_t" end | "i32vec"                  { *scalar = SCALAR_INT; by_size = &INT32; goto found; }
        "uint32_t" end | "u32vec"                 { *scalar = SCALAR_UINT; by_size = &INT32; goto found; }
        "int64_t" end | "i64vec" | "i64image"     { *scalar = SCALAR_INT64; goto found; }
        "uint64_t" end | "u64vec" | "u64image"    { *scalar = SCALAR_UINT64; goto found; }
        "float16_t" end | "f16vec" | "f16mat"     { *scalar = SCALAR_HALF; goto found; }
        "float32_t" end | "f32vec" | "f32mat"     { *scalar = SCALAR_FLOAT; by_size = &FLOAT32; goto found; }
        "float64_t" end | "f64vec" | "f64mat"     { *scalar = SCALAR_DOUBLE; by_size = &FLOAT64; goto found; }
        "bfloat16_t" end | "bf16vec"              { *scalar = SCALAR_BFLOAT; goto found; }
        "floate4m3_t" end | "fe4m3vec"            { *scalar = SCALAR_E4M3; goto found; }
        "floate5m2_t" end | "fe5m2vec"            { *scalar = SCALAR_E5M2; goto found; }
        *                                         { return false; }
    */
found:
    *availability = by_size ? *by_size : glsl_storage_availability(*scalar);
    return true;
}

static bool scan_shape(const char *YYCURSOR, ImageShape *shape, Availability *availability)
{
    static const Availability DESKTOP = { .desktop = 110 };
    static const Availability BUFFER = CORE(140, 320, EXT_texture_buffer, OES_texture_buffer);
    static const Availability MULTISAMPLED = CORE(150, 310, ARB_texture_multisample);
    static const Availability MULTISAMPLED_ARRAY = CORE(150, 320, ARB_texture_multisample, OES_texture_storage_multisample_2d_array);
    static const Availability CUBE_ARRAY = CORE(400, 320, ARB_texture_cube_map_array, EXT_texture_cube_map_array, OES_texture_cube_map_array);
    const char *YYMARKER;
    shape->is_arrayed = strstr(YYCURSOR, "Array");
    shape->is_multisampled = strstr(YYCURSOR, "MS");
    shape->depth = strstr(YYCURSOR, "Shadow") != NULL;
    /*!local:re2c:shape
        end    = "\x00";
        shadow = "Shadow"? end;

        "1D" "Array"? shadow { shape->dimension = SpvDim1D; *availability = DESKTOP; return true; }
        "2D" "Array"? shadow { shape->dimension = SpvDim2D; *availability = ALWAYS; return true; }
        "2DMS" end           { shape->dimension = SpvDim2D; *availability = MULTISAMPLED; return true; }
        "2DMSArray" end      { shape->dimension = SpvDim2D; *availability = MULTISAMPLED_ARRAY; return true; }
        "2DRect" shadow      { shape->dimension = SpvDimRect; *availability = DESKTOP; return true; }
        "3D" end             { shape->dimension = SpvDim3D; *availability = ALWAYS; return true; }
        "Cube" shadow        { shape->dimension = SpvDimCube; *availability = ALWAYS; return true; }
        "CubeArray" shadow   { shape->dimension = SpvDimCube; *availability = CUBE_ARRAY; return true; }
        "Buffer" end         { shape->dimension = SpvDimBuffer; *availability = BUFFER; return true; }
        *                    { return false; }
    */
}

static Type *image_named(TypeTable *types, TypeKind kind, Scalar scalar, bool is_storage, const char *rest, Availability *availability)
{
    ImageShape shape = { .is_storage = is_storage };
    if (!scan_shape(rest, &shape, availability) || (shape.depth && (kind != TYPE_SAMPLED_IMAGE || scalar != SCALAR_FLOAT)))
        return NULL;
    if (SCALARS[scalar].width == 64)
        *availability = (Availability){ .extensions = { EXT_shader_image_int64 } };
    else if (is_storage)
        *availability = (Availability){ 420, shape.is_multisampled ? 0 : availability->desktop ? availability->es : 310,
                                        { ARB_shader_image_load_store, availability->extensions[0], availability->extensions[1], availability->extensions[2] } };
    return type_image(types, kind, scalar, shape);
}

static Type *attachment(TypeTable *types, Scalar scalar, SpvDim dimension, bool is_multisampled, Availability *availability)
{
    *availability = (Availability){ .extensions = { dimension == SpvDimSubpassData ? NO_EXTENSION : EXT_shader_tile_image },
                                    .stages = FRAGMENT_STAGE };
    return type_image(types, TYPE_IMAGE, scalar, (ImageShape){ .dimension = (uint16_t)dimension, .is_multisampled = is_multisampled, .is_storage = true });
}

static Type *matrix(TypeTable *types, Scalar scalar, char columns, char rows, Availability *availability)
{
    if (scalar == SCALAR_HALF)
        *availability = glsl_arithmetic_availability(scalar);
    return type_matrix(types, scalar, (uint32_t)(columns - '0'), (uint32_t)(rows - '0'));
}

Type *glsl_scan_type_name(TypeTable *types, const char *name, Availability *availability)
{
    Scalar scalar;
    if (!scan_scalar(name, &scalar, availability))
        return NULL;
    const char *YYCURSOR = name, *YYMARKER;
    /*!local:re2c:type
        end    = "\x00";
        size   = [2-4];
        prefix = [iu] "64"? | "";

        [a-z0-9]* "vec" size end           { return type_vector(types, scalar, (uint32_t)(YYCURSOR[-2] - '0')); }
        [df0-9]* "mat" size end            { return matrix(types, scalar, YYCURSOR[-2], YYCURSOR[-2], availability); }
        [df0-9]* "mat" size "x" size end   { return matrix(types, scalar, YYCURSOR[-4], YYCURSOR[-2], availability); }
        "sampler" end                      { return type_image(types, TYPE_SAMPLER, scalar, (ImageShape){ 0 }); }
        "samplerShadow" end                { return type_image(types, TYPE_SAMPLER, scalar, (ImageShape){ .depth = 1 }); }
        prefix "sampler" / [1-3BC]         { return image_named(types, TYPE_SAMPLED_IMAGE, scalar, false, YYCURSOR, availability); }
        prefix "texture" / [1-3BC]         { return image_named(types, TYPE_IMAGE, scalar, false, YYCURSOR, availability); }
        prefix "image" / [1-3BC]           { return image_named(types, TYPE_IMAGE, scalar, true, YYCURSOR, availability); }
        prefix "subpassInput" end          { return attachment(types, scalar, SpvDimSubpassData, false, availability); }
        prefix "subpassInputMS" end        { return attachment(types, scalar, SpvDimSubpassData, true, availability); }
        prefix "attachmentEXT" end         { return attachment(types, scalar, SpvDimTileImageDataEXT, false, availability); }
        ("bool" | "u"? "int" | "float" | "double" | [bfiu] [a-z0-9]+ "_t") end { return type_scalar(types, scalar); }
        *                                  { return NULL; }
    */
}
