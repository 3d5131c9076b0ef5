/* words.re: HLSL's keywords, and the names of its numeric types. Each name is looked at once. */
#include "frontend/hlsl/grammar.h"
#include "frontend/hlsl/syntax.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = text;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    end = "\x00";
*/

#define WORD(word) (KEYWORD_FIRST_WORD + WORD_##word)

int hlsl_keyword(const char *text)
{
    const char *marker = NULL;
    /*!re2c
        "break" end                                { return HLSL_BREAK; }
        "case" end                                 { return HLSL_CASE; }
        "cbuffer" end                              { return HLSL_CBUFFER; }
        "continue" end                             { return HLSL_CONTINUE; }
        "default" end                              { return HLSL_DEFAULT; }
        "discard" end                              { return HLSL_DISCARD; }
        "do" end                                   { return HLSL_DO; }
        "else" end                                 { return HLSL_ELSE; }
        "enum" end                                 { return HLSL_ENUM; }
        "for" end                                  { return HLSL_FOR; }
        "if" end                                   { return HLSL_IF; }
        "namespace" end                            { return HLSL_NAMESPACE; }
        "return" end                               { return HLSL_RETURN; }
        "sizeof" end                               { return HLSL_SIZEOF; }
        ("static_assert" | "_Static_assert") end   { return HLSL_STATIC_ASSERT; }
        ("struct" | "class" | "interface") end     { return HLSL_STRUCT; }
        "switch" end                               { return HLSL_SWITCH; }
        "tbuffer" end                              { return HLSL_TBUFFER; }
        "template" end                             { return HLSL_TEMPLATE; }
        ("true" | "false") end                     { return HLSL_BOOLEAN; }
        "typedef" end                              { return HLSL_TYPEDEF; }
        "typename" end                             { return HLSL_TYPENAME; }
        "using" end                                { return HLSL_USING; }
        "while" end                                { return HLSL_WHILE; }

        "layout" end                               { return KEYWORD_LAYOUT; }
        "_Pragma"end                               { return KEYWORD_PRAGMA; }
        "operator" end                             { return KEYWORD_OPERATOR; }
        "sampler_state" end                        { return KEYWORD_SAMPLER_STATE; }
        "technique" ("10" | "11")? end             { return KEYWORD_TECHNIQUE; }
        ("GlobalRootSignature" | "LocalRootSignature" | "SubobjectToExportsAssociation" | "StateObjectConfig" |
         "RaytracingShaderConfig" | "RaytracingPipelineConfig" "1"? | "TriangleHitGroup" |
         "ProceduralPrimitiveHitGroup") end        { return KEYWORD_SUBOBJECT; }
        "unsigned" end                             { return KEYWORD_UNSIGNED; }

        "centroid" end                             { return WORD(CENTROID); }
        "column_major" end                         { return WORD(COLUMN_MAJOR); }
        "const" end                                { return WORD(CONST); }
        "globallycoherent" end                     { return WORD(GLOBALLYCOHERENT); }
        "groupshared" end                          { return WORD(GROUPSHARED); }
        "in" end                                   { return WORD(IN); }
        "indices" end                              { return WORD(INDICES); }
        "inout" end                                { return WORD(INOUT); }
        "line" end                                 { return WORD(LINE); }
        "lineadj" end                              { return WORD(LINEADJ); }
        "nointerpolation" end                      { return WORD(NOINTERPOLATION); }
        "noperspective" end                        { return WORD(NOPERSPECTIVE); }
        "out" end                                  { return WORD(OUT); }
        "payload" end                              { return WORD(PAYLOAD); }
        "point" end                                { return WORD(POINT); }
        "precise" end                              { return WORD(PRECISE); }
        "primitives" end                           { return WORD(PRIMITIVES); }
        "row_major" end                            { return WORD(ROW_MAJOR); }
        "sample" end                               { return WORD(SAMPLE); }
        "static" end                               { return WORD(STATIC); }
        "triangle" end                             { return WORD(TRIANGLE); }
        "triangleadj" end                          { return WORD(TRIANGLEADJ); }
        "uniform" end                              { return WORD(UNIFORM); }
        "vertices" end                             { return WORD(VERTICES); }
        ("extern" | "inline" | "volatile" | "snorm" | "unorm") end { return WORD(HINT); }
        ("center" | "export" | "linear" | "shared") end            { return WORD(CONTEXTUAL_HINT); }

        * { return HLSL_NAME; }
    */
}

/* `text` is what follows the name of the scalar: nothing, `N` or `MxN`. */
static bool with_shape(const char *text, Scalar scalar, Scalar with_16bit_types, NumericName *numeric)
{
    const char *shape = text;
    const char *marker = NULL;
    *numeric = (NumericName){ scalar, with_16bit_types };
    /*!re2c
        end                  { return true; }
        [1-4] end            { numeric->columns = (uint8_t)(shape[0] - '0'); return true; }
        [1-4] "x" [1-4] end  { numeric->rows = (uint8_t)(shape[0] - '0');
                               numeric->columns = (uint8_t)(shape[2] - '0'); return true; }
        *                    { return false; }
    */
}

#define SCALAR(plain, narrow) with_shape(text, SCALAR_##plain, SCALAR_##narrow, numeric)

bool hlsl_numeric_name(const char *text, NumericName *numeric)
{
    const char *marker = NULL;
    /*!re2c
        "bool"                                            { return SCALAR(BOOL, BOOL); }
        "int" | "int32_t"                                 { return SCALAR(INT, INT); }
        "uint" | "uint32_t" | "dword" | "u"? "int8_t4_packed" { return SCALAR(UINT, UINT); }
        "float" | "float32_t"                             { return SCALAR(FLOAT, FLOAT); }
        "double" | "float64_t"                            { return SCALAR(DOUBLE, DOUBLE); }
        "int64_t"                                         { return SCALAR(INT64, INT64); }
        "uint64_t"                                        { return SCALAR(UINT64, UINT64); }
        "half"                                            { return SCALAR(PLAIN_HALF, HALF); }
        "min16float" | "min10float"                       { return SCALAR(MIN_FLOAT, HALF); }
        "min16int" | "min12int"                           { return SCALAR(MIN_INT, INT16); }
        "min16uint"                                       { return SCALAR(MIN_UINT, UINT16); }
        "float16_t"                                       { return SCALAR(HALF, HALF); }
        "int16_t"                                         { return SCALAR(INT16, INT16); }
        "uint16_t"                                        { return SCALAR(UINT16, UINT16); }
        *                                                 { return false; }
    */
}
