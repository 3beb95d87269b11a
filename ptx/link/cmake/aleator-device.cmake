# Defines `aleator::header`, and `aleator::device`, which adds aleator.ptx as relocatable device code in a static library.
cmake_policy(VERSION 3.24...4.0)

# Sets `out` to nvcc's flags for CMAKE_CUDA_ARCHITECTURES.
function(_aleator_architecture_flags out)
    execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE known COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[0-9]+" known "${known}")
    list(SORT known COMPARE NATURAL)

    set(flags "")
    set(expanded FALSE)
    set(wanted ${CMAKE_CUDA_ARCHITECTURES})
    if(NOT wanted)
        set(wanted "")
    elseif(wanted STREQUAL "native")
        set(wanted ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
        if(NOT wanted MATCHES "^[0-9]")
            message(FATAL_ERROR "CMAKE_CUDA_ARCHITECTURES is `native`, but this machine has no GPU. "
                                "Name the architectures, as in -DCMAKE_CUDA_ARCHITECTURES=\"80;90\".")
        endif()
    elseif(wanted MATCHES "^all(-major)?$")
        # nvcc expands these itself. Both start at its oldest architecture.
        set(flags "-arch=${wanted}")
        set(expanded TRUE)
        list(GET known 0 wanted)
    endif()

    foreach(architecture IN LISTS wanted)
        if(NOT architecture MATCHES "^(([0-9]+)[a-z]?)(-real|-virtual)?$")
            message(FATAL_ERROR "`${architecture}` in CMAKE_CUDA_ARCHITECTURES is no architecture. "
                                "Write it as 90, 90-real or 90-virtual.")
        elseif(CMAKE_MATCH_2 LESS 70)
            message(FATAL_ERROR "Aleator needs compute capability 7.0 or later, but CMAKE_CUDA_ARCHITECTURES "
                                "(${CMAKE_CUDA_ARCHITECTURES}) includes ${CMAKE_MATCH_2}. "
                                "Name only newer ones, as in -DCMAKE_CUDA_ARCHITECTURES=\"80;90\".")
        elseif(NOT CMAKE_MATCH_3 STREQUAL "-virtual" AND NOT expanded)
            list(APPEND flags "-gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1}")
        endif()
    endforeach()

    # If a library lacks a target's architecture, nvlink silently takes CUDA's `malloc`. With PTX for
    # the oldest GPU, it and the driver can make code for any: a target may have its own architectures.
    list(FILTER known EXCLUDE REGEX "^[1-6].$")
    list(GET known 0 oldest)
    list(APPEND flags "-gencode=arch=compute_${oldest},code=compute_${oldest}")
    set(${out} ${flags} PARENT_SCOPE)
endfunction()

function(_aleator_add_device ptx include)
    if(TARGET aleator::device)
        return()
    endif()
    if(NOT CMAKE_CUDA_COMPILER_LOADED)
        message(FATAL_ERROR "Aleator needs the CUDA language. Before adding Aleator, name CUDA in "
                            "project(... LANGUAGES CXX CUDA), or call enable_language(CUDA).")
    elseif(NOT CMAKE_CUDA_COMPILER_ID STREQUAL "NVIDIA")
        message(FATAL_ERROR "Aleator needs nvcc, but the CUDA compiler is ${CMAKE_CUDA_COMPILER_ID}. "
                            "Set CMAKE_CUDA_COMPILER to nvcc.")
    endif()
    cmake_path(NORMAL_PATH include)

    add_library(aleator::header INTERFACE IMPORTED GLOBAL)
    set_target_properties(aleator::header PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${include}")

    _aleator_architecture_flags(flags)
    # A kernel with `__launch_bounds__` may be left 32 registers, and cannot link to a function that takes more.
    list(APPEND flags -maxrregcount=32 -Wno-deprecated-gpu-targets)
    if(CMAKE_CUDA_HOST_COMPILER)
        list(APPEND flags -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/aleator-device")
    # The object registers itself through a symbol of the device link. Were that exported, a shared
    # library's copy would register with the program's device link, and the library's never load.
    file(CONFIGURE OUTPUT "${folder}/hidden.h" CONTENT "#pragma GCC visibility push(hidden)\n")
    if(NOT WIN32)
        list(APPEND flags -Xcompiler=-fPIC,-include,hidden.h)
    endif()

    # CMake ignores PTX as a source, and nvcc refuses it on a link line.
    set(object "${folder}/aleator${CMAKE_CUDA_OUTPUT_EXTENSION}")
    add_custom_command(
        OUTPUT "${object}"
        COMMAND "${CMAKE_CUDA_COMPILER}" ${flags} -dc "${ptx}" -o "${object}"
        DEPENDS "${ptx}"
        WORKING_DIRECTORY "${folder}"
        COMMENT "Assembling aleator.ptx"
        VERBATIM)
    add_library(aleator_device STATIC EXCLUDE_FROM_ALL "${object}")
    # A separable library that is not resolved makes CMake device-link whatever links to it.
    set_target_properties(aleator_device PROPERTIES
        LINKER_LANGUAGE CUDA
        CUDA_SEPARABLE_COMPILATION ON
        CUDA_RESOLVE_DEVICE_SYMBOLS OFF)
    # That would include a static library, which must instead wait for the link of its program.
    set(is_static "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,STATIC_LIBRARY>")
    set(is_resolved "$<BOOL:$<TARGET_PROPERTY:CUDA_RESOLVE_DEVICE_SYMBOLS>>")

    # Imported, so that a project can export a target that links to it.
    add_library(aleator::device INTERFACE IMPORTED GLOBAL)
    set_target_properties(aleator::device PROPERTIES
        INTERFACE_LINK_LIBRARIES "$<$<OR:$<NOT:${is_static}>,${is_resolved}>:aleator_device>"
        INTERFACE_INCLUDE_DIRECTORIES "${include}"
        # Without it a file links silently, and keeps CUDA's heap.
        INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CUDA>:-rdc=true>")
endfunction()
