//! The enumerations and flags.

use marlstone_ir::enumeration;

enumeration! {
    /// The syntax of inline assembly.
    #[non_exhaustive]
    pub enum AsmDialect: integer(64) {
        Att as "att" = 0, Intel as "intel" = 1,
    }

    /// How an atomic update combines the old value with a new one.
    #[non_exhaustive]
    pub enum AtomicUpdate: integer(64) {
        Xchg as "xchg" = 0, Add as "add" = 1, Sub as "sub" = 2, And as "_and" = 3, Nand as "nand" = 4, Or as "_or" = 5,
        Xor as "_xor" = 6, Max as "max" = 7, Min as "min" = 8, Umax as "umax" = 9, Umin as "umin" = 10,
        Fadd as "fadd" = 11, Fsub as "fsub" = 12, Fmax as "fmax" = 13, Fmin as "fmin" = 14,
        UincWrap as "uinc_wrap" = 15, UdecWrap as "udec_wrap" = 16, UsubCond as "usub_cond" = 17,
        UsubSat as "usub_sat" = 18, Fmaximum as "fmaximum" = 19, Fminimum as "fminimum" = 20,
    }

    /// What an atomic access promises about the order of other accesses.
    #[non_exhaustive]
    pub enum AtomicOrdering: integer(64) {
        NotAtomic as "not_atomic" = 0, Unordered as "unordered" = 1, Monotonic as "monotonic" = 2,
        Acquire as "acquire" = 4, Release as "release" = 5, AcqRel as "acq_rel" = 6, SeqCst as "seq_cst" = 7,
    }

    /// How arguments and results are passed.
    #[non_exhaustive]
    pub enum CallingConvention: attribute("llvm.cconv") {
        C as "ccc" = 0, Fast as "fastcc" = 8, Cold as "coldcc" = 9, GHC as "cc_10" = 10, HiPE as "cc_11" = 11,
        AnyReg as "anyregcc" = 13, PreserveMost as "preserve_mostcc" = 14, PreserveAll as "preserve_allcc" = 15,
        Swift as "swiftcc" = 16, CxxFastTlscc as "cxx_fast_tlscc" = 17, Tail as "tailcc" = 18,
        CfguardCheckcc as "cfguard_checkcc" = 19, SwiftTail as "swifttailcc" = 20, X86Stdcallcc as "x86_stdcallcc" = 64,
        X86Fastcallcc as "x86_fastcallcc" = 65, ArmApcscc as "arm_apcscc" = 66, ArmAapcscc as "arm_aapcscc" = 67,
        ArmAapcsVfpcc as "arm_aapcs_vfpcc" = 68, Msp430Intrcc as "msp430_intrcc" = 69,
        X86Thiscallcc as "x86_thiscallcc" = 70, PtxKernelcc as "ptx_kernelcc" = 71, PtxDevicecc as "ptx_devicecc" = 72,
        SpirFunccc as "spir_funccc" = 75, SpirKernelcc as "spir_kernelcc" = 76, IntelOclBicc as "intel_ocl_bicc" = 77,
        X8664Sysvcc as "x86_64_sysvcc" = 78, Win64 as "win64cc" = 79, X86Vectorcallcc as "x86_vectorcallcc" = 80,
        Hhvmcc as "hhvmcc" = 81, HhvmCcc as "hhvm_ccc" = 82, X86Intrcc as "x86_intrcc" = 83,
        AvrIntrcc as "avr_intrcc" = 84, AvrBuiltincc as "avr_builtincc" = 86, AmdgpuVscc as "amdgpu_vscc" = 87,
        AmdgpuGscc as "amdgpu_gscc" = 88, AmdgpuCscc as "amdgpu_cscc" = 90, AmdgpuKernelcc as "amdgpu_kernelcc" = 91,
        X86Regcallcc as "x86_regcallcc" = 92, AmdgpuHscc as "amdgpu_hscc" = 93,
        Msp430Builtincc as "msp430_builtincc" = 94, AmdgpuLscc as "amdgpu_lscc" = 95, AmdgpuEscc as "amdgpu_escc" = 96,
        Aarch64Vectorcallcc as "aarch64_vectorcallcc" = 97, Aarch64SveVectorcallcc as "aarch64_sve_vectorcallcc" = 98,
        WasmEmscriptenInvokecc as "wasm_emscripten_invokecc" = 99, AmdgpuGfxcc as "amdgpu_gfxcc" = 100,
        M68kIntrcc as "m68k_intrcc" = 101,
    }

    /// Which of several definitions the linker keeps.
    #[non_exhaustive]
    pub enum ComdatKind: bare_attribute("llvm.comdat") {
        Any as "any" = 0, Exactmatch as "exactmatch" = 1, Largest as "largest" = 2,
        Nodeduplicate as "nodeduplicate" = 3, Samesize as "samesize" = 4,
    }

    /// Facts about a type, member or variable, for a debugger.
    pub flags("|") DIFlags: integer(32) {
        ZERO as "Zero" = 0, PRIVATE as "Private" = 1, PROTECTED as "Protected" = 2, PUBLIC as "Public" = 3,
        FWD_DECL as "FwdDecl" = 4, APPLE_BLOCK as "AppleBlock" = 8, RESERVED_BIT4 as "ReservedBit4" = 16,
        VIRTUAL as "Virtual" = 32, ARTIFICIAL as "Artificial" = 64, EXPLICIT as "Explicit" = 128,
        PROTOTYPED as "Prototyped" = 256, OBJC_CLASS_COMPLETE as "ObjcClassComplete" = 512,
        OBJECT_POINTER as "ObjectPointer" = 1024, VECTOR as "Vector" = 2048, STATIC_MEMBER as "StaticMember" = 4096,
        L_VALUE_REFERENCE as "LValueReference" = 8192, R_VALUE_REFERENCE as "RValueReference" = 16384,
        EXPORT_SYMBOLS as "ExportSymbols" = 32768, SINGLE_INHERITANCE as "SingleInheritance" = 65536,
        MULTIPLE_INHERITANCE as "MultipleInheritance" = 65536, VIRTUAL_INHERITANCE as "VirtualInheritance" = 65536,
        INTRODUCED_VIRTUAL as "IntroducedVirtual" = 262144, BIT_FIELD as "BitField" = 524288,
        NO_RETURN as "NoReturn" = 1048576, TYPE_PASS_BY_VALUE as "TypePassByValue" = 4194304,
        TYPE_PASS_BY_REFERENCE as "TypePassByReference" = 8388608, ENUM_CLASS as "EnumClass" = 16777216,
        THUNK as "Thunk" = 33554432, NON_TRIVIAL as "NonTrivial" = 67108864, BIG_ENDIAN as "BigEndian" = 134217728,
        LITTLE_ENDIAN as "LittleEndian" = 268435456, ALL_CALLS_DESCRIBED as "AllCallsDescribed" = 536870912,
    }

    /// Facts about a function, for a debugger.
    pub flags("|") DISubprogramFlags: integer(32) {
        VIRTUAL as "Virtual" = 1, PURE_VIRTUAL as "PureVirtual" = 2, LOCAL_TO_UNIT as "LocalToUnit" = 4,
        DEFINITION as "Definition" = 8, OPTIMIZED as "Optimized" = 16, PURE as "Pure" = 32,
        ELEMENTAL as "Elemental" = 64, RECURSIVE as "Recursive" = 128, MAIN_SUBPROGRAM as "MainSubprogram" = 256,
        DELETED as "Deleted" = 512, OBJ_C_DIRECT as "ObjCDirect" = 2048,
    }

    /// What `llvm.fcmp` asks. With a NaN operand, an `o` test fails and a `u` test holds.
    pub enum FloatPredicate: integer(64) {
        False as "_false" = 0, Oeq as "oeq" = 1, Ogt as "ogt" = 2, Oge as "oge" = 3, Olt as "olt" = 4, Ole as "ole" = 5,
        One as "one" = 6, Ord as "ord" = 7, Ueq as "ueq" = 8, Ugt as "ugt" = 9, Uge as "uge" = 10, Ult as "ult" = 11,
        Ule as "ule" = 12, Une as "une" = 13, Uno as "uno" = 14, True as "_true" = 15,
    }

    /// How exactly floating-point exceptions must be kept.
    #[non_exhaustive]
    pub enum ExceptionBehavior: integer(64) {
        Ignore as "ignore" = 0, Maytrap as "maytrap" = 1, Strict as "strict" = 2,
    }

    /// What an optimiser may assume of floats.
    pub flags(", ") FastmathFlags: attribute("llvm.fastmath") {
        NONE as "none" = 0, NNAN as "nnan" = 1, NINF as "ninf" = 2, NSZ as "nsz" = 4, ARCP as "arcp" = 8,
        CONTRACT as "contract" = 16, AFN as "afn" = 32, REASSOC as "reassoc" = 64, FAST as "fast" = 127,
    }

    /// Which functions keep a frame pointer.
    #[non_exhaustive]
    pub enum FramePointerKind: integer(64) {
        None as "none" = 0, NonLeaf as "non-leaf" = 1, All as "all" = 2, Reserved as "reserved" = 3,
        NonLeafNoReserve as "non-leaf-no-reserve" = 4,
    }

    /// What an address computation promises not to overflow.
    pub flags("|") NoWrapFlags: integer(32) {
        NONE as "none" = 0, INBOUNDS_FLAG as "inbounds_flag" = 1, NUSW as "nusw" = 2, NUW as "nuw" = 4,
        INBOUNDS as "inbounds" = 3,
    }

    /// What `llvm.icmp` asks. An `s` reads the operands as signed, and a `u` as unsigned.
    pub enum IntegerPredicate: integer(64) {
        Eq as "eq" = 0, Ne as "ne" = 1, Slt as "slt" = 2, Sle as "sle" = 3, Sgt as "sgt" = 4, Sge as "sge" = 5,
        Ult as "ult" = 6, Ule as "ule" = 7, Ugt as "ugt" = 8, Uge as "uge" = 9,
    }

    /// The kinds of overflow that give poison.
    pub flags(", ") OverflowFlags: attribute("llvm.overflow") {
        NONE as "none" = 0, NSW as "nsw" = 1, NUW as "nuw" = 2,
    }

    /// How much debug information to emit.
    #[non_exhaustive]
    pub enum DIEmissionKind: integer(64) {
        None as "None" = 0, Full as "Full" = 1, LineTablesOnly as "LineTablesOnly" = 2,
        DebugDirectivesOnly as "DebugDirectivesOnly" = 3,
    }

    /// Which index of names to emit.
    #[non_exhaustive]
    pub enum DINameTableKind: integer(64) {
        Default as "Default" = 0, GNU as "GNU" = 1, None as "None" = 2, Apple as "Apple" = 3,
    }

    /// How a profile was gathered.
    #[non_exhaustive]
    pub enum ProfileFormat: integer(64) {
        SampleProfile as "SampleProfile" = 0, InstrProf as "InstrProf" = 1, CSInstrProf as "CSInstrProf" = 2,
    }

    /// How a symbol combines with others of its name.
    #[non_exhaustive]
    pub enum Linkage: attribute("llvm.linkage") {
        External as "external" = 0, AvailableExternally as "available_externally" = 1, Linkonce as "linkonce" = 2,
        LinkonceOdr as "linkonce_odr" = 3, Weak as "weak" = 4, WeakOdr as "weak_odr" = 5, Appending as "appending" = 6,
        Internal as "internal" = 7, Private as "private" = 8, ExternWeak as "extern_weak" = 9, Common as "common" = 10,
    }

    /// What linking does when two modules have the same flag.
    #[non_exhaustive]
    pub enum FlagBehavior: integer(64) {
        Error as "error" = 1, Warning as "warning" = 2, Require as "require" = 3, Override as "override" = 4,
        Append as "append" = 5, AppendUnique as "append_unique" = 6, Max as "max" = 7, Min as "min" = 8,
    }

    /// What a function may do to some memory.
    #[non_exhaustive]
    pub enum MemoryAccess: integer(64) {
        None as "none" = 0, Read as "read" = 1, Write as "write" = 2, Readwrite as "readwrite" = 3,
    }

    /// Which neighbour a float that cannot be represented becomes.
    #[non_exhaustive]
    pub enum RoundingMode: integer(64) {
        Towardzero as "towardzero" = 0, Tonearest as "tonearest" = 1, Upward as "upward" = 2,
        Downward as "downward" = 3, Tonearestaway as "tonearestaway" = 4, Dynamic as "dynamic" = 7,
    }

    /// Whether a call may, must or must not reuse its caller's frame.
    #[non_exhaustive]
    pub enum TailCallKind: attribute("llvm.tailcallkind") {
        None as "none" = 0, Notail as "notail" = 3, Musttail as "musttail" = 2, Tail as "tail" = 1,
    }

    /// Which unwind tables a function needs.
    #[non_exhaustive]
    pub enum UnwindTableKind: attribute("llvm.uwtableKind") {
        None as "none" = 0, Sync as "sync" = 1, Async as "async" = 2,
    }

    /// Whether only a symbol's contents matter, not its address.
    #[non_exhaustive]
    pub enum UnnamedAddress: integer(64) {
        None as "" = 0, LocalUnnamedAddr as "local_unnamed_addr" = 1, UnnamedAddr as "unnamed_addr" = 2,
    }

    /// Who outside the linked object sees a symbol.
    #[non_exhaustive]
    pub enum LinkerVisibility: integer(64) {
        Default as "" = 0, Hidden as "hidden" = 1, Protected as "protected" = 2,
    }
}
