// RUN: opt --allow-unregistered-dialect

#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#di_derived_type = #llvm.di_derived_type<>
#di_file = #llvm.di_file<"a" in "b">
#di_module = #llvm.di_module<name = "m", isDecl = true>
#di_namespace = #llvm.di_namespace<name = "n", exportSymbols = false>
#di_null_type = #llvm.di_null_type
#di_compile_unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_Rust, file = #di_file, isOptimized = false, emissionKind = None, nameTableKind = GNU>
#di_composite_type = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true, tag = DW_TAG_array_type, baseType = #di_basic_type, flags = "Public|Virtual|Vector", dataLocation = <[DW_OP_push_object_address, DW_OP_LLVM_fragment(1, 2), DW_OP_LLVM_convert(16, DW_ATE_signed)]>, rank = <>, elements = #llvm.di_generic_subrange<lowerBound = 1 : i64, stride = 2 : i64>, #llvm.di_subrange<count = 4 : i64>>
#di_derived_type1 = #llvm.di_derived_type<dwarfAddressSpace = 0, extraData = #di_basic_type>
#di_global_variable = #llvm.di_global_variable<scope = #di_file, name = "g", linkageName = "_g", file = #di_file, line = 0, type = #di_basic_type, isLocalToUnit = true, isDefined = true, alignInBits = 8>
#di_lexical_block = #llvm.di_lexical_block<scope = #di_namespace, line = 1, column = 2>
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_module, discriminator = 0>
#di_local_variable = #llvm.di_local_variable<scope = #di_derived_type, arg = 1, flags = Public>
#di_local_variable1 = #llvm.di_local_variable<scope = #di_file, flags = Private>
#di_subroutine_type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #di_basic_type, #di_null_type>
#di_common_block = #llvm.di_common_block<scope = #di_file, decl = #di_global_variable, name = "c">
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = <>>
#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_file, entity = #di_global_variable, elements = #di_basic_type>
#di_string_type = #llvm.di_string_type<name = "s", stringLength = #di_global_variable, stringLengthExp = <[DW_OP_lit1]>>
#di_subprogram = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #di_compile_unit, file = #di_file, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type, annotations = #llvm.di_annotation<name = "a", value = "b">>
module {
  "test.types"() {a = #di_composite_type, b = #di_derived_type1, c = #di_string_type} : () -> ()
  "test.scopes"() {a = #di_subprogram, b = #di_lexical_block, c = #di_lexical_block_file, d = #di_common_block, e = #di_imported_entity, f = #di_global_variable_expression, g = #di_local_variable, h = #di_local_variable1} : () -> ()
}
