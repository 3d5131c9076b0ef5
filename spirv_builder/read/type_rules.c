/* type_rules.c: a signature for each operation that passes look into.
 *
 * A signature has a letter for the result and then one for each id operand. Further ids may be any value.
 *
 *   f i b     floats, integers or booleans: a scalar or a vector
 *   x k c     one float, integer or boolean
 *   F I       floats or integers of the result's size
 *   W w       integers of the size and width of the result, or of the first operand
 *   = s 1     the result's type; its scalar type; the first operand's type
 *   V M S     a vector, a matrix, a struct
 *   p m       a pointer; an image, sampled or not
 *   v l ?     any value; a label; anything but a label
 *   -         no result, or any
 */
#include "spirv_builder/read/rules.h"

typedef struct Signature {
    uint16_t first, last; /* opcodes */
    char letters[8];
} Signature;

#define ONE(op, letters)                                                                                     \
    {                                                                                                        \
        SpvOp##op, SpvOp##op, letters                                                                        \
    }
#define RANGE(first, last, letters)                                                                          \
    {                                                                                                        \
        SpvOp##first, SpvOp##last, letters                                                                   \
    }

/* In rising order. */
static const Signature SIGNATURES[] = {
    ONE(Undef, "v"),
    ONE(FunctionCall, "-?"),
    ONE(Variable, "p"),
    ONE(ImageTexelPointer, "ppik"),
    ONE(Load, "vp"),
    ONE(Store, "-pv"),
    ONE(CopyMemory, "-pp"),
    RANGE(AccessChain, PtrAccessChain, "pp"),
    ONE(ArrayLength, "kp"),
    ONE(VectorExtractDynamic, "vvk"),
    ONE(VectorInsertDynamic, "v=sk"),
    ONE(VectorShuffle, "VVV"),
    RANGE(CompositeConstruct, CompositeExtract, "v"),
    ONE(CompositeInsert, "vv="),
    ONE(CopyObject, "v="),
    ONE(Transpose, "MM"),
    ONE(SampledImage, "mmv"),
    RANGE(ImageSampleImplicitLod, ImageRead, "vm"),
    ONE(ImageWrite, "-m"),
    RANGE(Image, ImageQuerySamples, "vm"),
    RANGE(ConvertFToU, ConvertFToS, "iF"),
    RANGE(ConvertSToF, ConvertUToF, "fI"),
    RANGE(UConvert, SConvert, "iI"),
    ONE(FConvert, "fF"),
    ONE(QuantizeToF16, "f="),
    ONE(ConvertPtrToU, "kp"),
    ONE(ConvertUToPtr, "pk"),
    ONE(Bitcast, "vv"),
    ONE(SNegate, "iW"),
    ONE(FNegate, "f="),
    ONE(IAdd, "iWW"),
    ONE(FAdd, "f=="),
    ONE(ISub, "iWW"),
    ONE(FSub, "f=="),
    ONE(IMul, "iWW"),
    ONE(FMul, "f=="),
    RANGE(UDiv, SDiv, "iWW"),
    ONE(FDiv, "f=="),
    RANGE(UMod, SMod, "iWW"),
    RANGE(FRem, FMod, "f=="),
    ONE(VectorTimesScalar, "f=s"),
    ONE(MatrixTimesScalar, "v=s"),
    ONE(VectorTimesMatrix, "VVM"),
    ONE(MatrixTimesVector, "VMV"),
    ONE(MatrixTimesMatrix, "MMM"),
    ONE(OuterProduct, "MVV"),
    ONE(Dot, "xf1"),
    RANGE(IAddCarry, SMulExtended, "Si1"),
    RANGE(Any, All, "cb"),
    RANGE(IsNan, SignBitSet, "bF"),
    RANGE(LessOrGreater, Unordered, "bF1"),
    RANGE(LogicalEqual, LogicalAnd, "b=="),
    ONE(LogicalNot, "b="),
    ONE(Select, "vb=="),
    RANGE(IEqual, SLessThanEqual, "bIw"),
    RANGE(FOrdEqual, FUnordGreaterThanEqual, "bF1"),
    RANGE(ShiftRightLogical, ShiftLeftLogical, "iWI"),
    RANGE(BitwiseOr, BitwiseAnd, "iWW"),
    ONE(Not, "iW"),
    ONE(BitFieldInsert, "i==kk"),
    RANGE(BitFieldSExtract, BitFieldUExtract, "i=kk"),
    ONE(BitReverse, "i="),
    ONE(BitCount, "iI"),
    RANGE(DPdx, FwidthCoarse, "f="),
    ONE(ControlBarrier, "-kkk"),
    ONE(MemoryBarrier, "-kk"),
    RANGE(AtomicLoad, AtomicXor, "-pkk"),
    ONE(Branch, "-l"),
    ONE(BranchConditional, "-cll"),
    ONE(Switch, "-kl"),
    ONE(ReturnValue, "-v"),
    RANGE(ImageSparseSampleImplicitLod, ImageSparseDrefGather, "Sm"),
    ONE(ImageSparseRead, "Sm"),
    ONE(CopyLogical, "vv"),
    ONE(CooperativeMatrixLoadKHR, "vp"),
    ONE(CooperativeMatrixReduceNV, "vv?"),
    RANGE(AtomicFMinEXT, AtomicFMaxEXT, "fpkk="),
    ONE(AtomicFAddEXT, "fpkk="),
};

#define GLSL(first, last, letters)                                                                           \
    {                                                                                                        \
        GLSLstd450##first, GLSLstd450##last, letters                                                         \
    }

static const Signature GLSL_SIGNATURES[] = {
    GLSL(Round, FAbs, "f="),
    GLSL(SAbs, SAbs, "iW"),
    GLSL(FSign, FSign, "f="),
    GLSL(SSign, SSign, "iW"),
    GLSL(Floor, InverseSqrt, "f=="),
    GLSL(Determinant, Determinant, "xM"),
    GLSL(MatrixInverse, MatrixInverse, "M="),
    GLSL(Modf, Modf, "f=p"),
    GLSL(ModfStruct, ModfStruct, "Sf"),
    GLSL(FMin, FMin, "f=="),
    GLSL(UMin, SMin, "iWW"),
    GLSL(FMax, FMax, "f=="),
    GLSL(UMax, SMax, "iWW"),
    GLSL(FClamp, FClamp, "f==="),
    GLSL(UClamp, SClamp, "iWWW"),
    GLSL(FMix, Fma, "f==="),
    GLSL(Frexp, Frexp, "f=p"),
    GLSL(FrexpStruct, FrexpStruct, "Sf"),
    GLSL(Ldexp, Ldexp, "f=I"),
    GLSL(PackSnorm4x8, PackHalf2x16, "kf"),
    GLSL(PackDouble2x32, PackDouble2x32, "xi"),
    GLSL(UnpackSnorm2x16, UnpackUnorm4x8, "fk"),
    GLSL(UnpackDouble2x32, UnpackDouble2x32, "ix"),
    GLSL(Length, Distance, "xf1"),
    GLSL(Cross, Reflect, "f==="),
    GLSL(Refract, Refract, "f==x"),
    GLSL(FindILsb, FindUMsb, "iI"),
    GLSL(InterpolateAtCentroid, InterpolateAtOffset, "fp"),
    GLSL(NMin, NClamp, "f==="),
};

static const char *find_letters(const Signature *signatures, size_t count, uint32_t number)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (number < signatures[middle].first)
            high = middle;
        else if (number > signatures[middle].last)
            low = middle + 1;
        else
            return signatures[middle].letters;
    }
    return NULL;
}

static bool has_size_of(const IrInst *type, const IrInst *other)
{
    return is_cooperative_type(type) == is_cooperative_type(other) &&
           ir_component_count(type) == ir_component_count(other);
}

static bool is_integers_like(IrInst *type, IrInst *other)
{
    return component_type(type)->op == SpvOpTypeInt && has_size_of(type, other) &&
           ir_scalar_width(component_type(type)) == ir_scalar_width(component_type(other));
}

static bool type_fits(const Candidate *candidate, char letter, IrInst *type)
{
    SpvOp component = (SpvOp)component_type(type)->op;

    switch (letter) {
    /* clang-format off */
    case 'f': return component == SpvOpTypeFloat;
    case 'i': return component == SpvOpTypeInt;
    case 'b': return component == SpvOpTypeBool;
    case 'F': return component == SpvOpTypeFloat && has_size_of(type, candidate->type);
    case 'I': return component == SpvOpTypeInt && has_size_of(type, candidate->type);
    case 'W': return is_integers_like(type, candidate->type);
    case 'w': return is_integers_like(type, argument_type(candidate, 0));
    case 'x': return type->op == SpvOpTypeFloat;
    case 'k': return type->op == SpvOpTypeInt;
    case 'c': return type->op == SpvOpTypeBool;
    case '=': return type == candidate->type;
    case '1': return type == argument_type(candidate, 0);
    case 's': return type == ir_scalar_type(component_type(candidate->type));
    case 'V': return type->op == SpvOpTypeVector;
    case 'M': return type->op == SpvOpTypeMatrix;
    case 'S': return type->op == SpvOpTypeStruct;
    case 'p': return ir_is_pointer_type(type);
    case 'm': return type->op == SpvOpTypeImage || type->op == SpvOpTypeSampledImage;
    default: return is_data_type(type);
        /* clang-format on */
    }
}

static bool operand_fits(const Candidate *candidate, char letter, const IrInst *operand)
{
    if (letter == 'l' || letter == '?')
        return (operand->op == SpvOpLabel) == (letter == 'l');
    return is_value(operand) && type_fits(candidate, letter, operand->type);
}

/* `rest` is the letter for the operands that the signature does not name. */
static const char *check_letters(const Candidate *candidate, const char *letters, char rest)
{
    if (*letters != '-' && !type_fits(candidate, *letters, candidate->type))
        return "it cannot give a result of this type";
    letters++;
    for (uint32_t i = 0; i < candidate->count; i++) {
        const IrInst *operand = candidate->arguments[i].value;
        if (operand && !operand_fits(candidate, *letters ? *letters++ : rest, operand))
            return "an operand is of the wrong kind or type";
    }
    return NULL;
}

static const char *check_extended(const Candidate *candidate)
{
    const IrInst *set = candidate->arguments[0].value;
    Candidate call = { candidate->op, candidate->type, candidate->count - 2, candidate->arguments + 2 };

    if (set->op != SpvOpExtInstImport)
        return "its set is not an OpExtInstImport";
    if (!(set->flags & IR_GLSL_SET))
        return check_letters(&call, "-", '?');
    const char *letters =
        find_letters(GLSL_SIGNATURES, COUNT_OF(GLSL_SIGNATURES), candidate->arguments[1].word);
    return check_letters(&call, letters ? letters : "v", 'v');
}

static const char *check_signature(const Candidate *candidate)
{
    if (candidate->op == SpvOpExtInst)
        return check_extended(candidate);
    const char *letters = find_letters(SIGNATURES, COUNT_OF(SIGNATURES), candidate->op);
    if (letters)
        return check_letters(candidate, letters, candidate->op == SpvOpSwitch ? 'l' : 'v');
    /* Instructions of extensions may name types and functions. */
    bool is_classified = grammar_instruction(candidate->op)->instruction_class != GRAMMAR_CLASS_OTHER;
    return check_letters(candidate, "-", is_classified ? 'v' : '?');
}

const char *check_operation(const Candidate *candidate)
{
    if (candidate->has_long_vectors && is_computation(candidate->op) &&
        candidate->op != SpvOpCooperativeMatrixReduceNV)
        return check_letters(candidate, "v", 'v');
    if (candidate->has_long_vectors && candidate->op == SpvOpExtInst &&
        (candidate->arguments[0].value->flags & IR_GLSL_SET))
        return check_letters(candidate, "v?", 'v');
    const char *fault = check_signature(candidate);
    if (!fault && !shapes_agree(candidate))
        return "its operands, indexes and result do not fit together";
    return fault;
}
