// Lets `_signature.py` learn a kernel's parameters: the mangled name of `facts<Codes_<decltype(kernel)>>` holds two
// numbers for each. This comes before the user's source, and its odd names keep clear of macros from `-D`.

namespace aleator {
struct Heap;
template <class T_> struct Row;
}

struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;

namespace aleator_probe {

using Code_ = unsigned long long;

constexpr __host__ __device__ Code_ log2_(Code_ n_) { return n_ < 2 ? 0 : 1 + log2_(n_ / 2); }

// Seven bits each for the form, the kind, the lane, the alignment's logarithm and whether it is written; then the size.
template <Code_ kind_, Code_ lane_, Code_ size_, Code_ alignment_, Code_ digits_ = 0>
struct Facts_ {
    static constexpr Code_ kind_of_ = kind_, lane_of_ = lane_, members_ = digits_;
    static constexpr Code_ code_ = kind_ << 7 | lane_ << 14 | log2_(alignment_) << 21 | size_ << 35;
};
using Anything_ = Facts_<'?', 1, 1, 1>;

// A struct's first 20 numbers, in three bits each: 1 to 4 for integers of 1 to 8 bytes, and 5 and 6 for floats. Each
// is found as the one type that can come next in the struct's braces, which flatten nested structs and arrays.
template <bool> struct When_ {};
template <> struct When_<true> { using Type_ = int; };
template <class T_> struct Digit_ { static constexpr Code_ value_ = __is_class(T_) || __is_union(T_) ? 0 : 1 + log2_(sizeof(T_)); };
template <class T_, size_t n_> struct Digit_<T_[n_]> { static constexpr Code_ value_ = 0; };
template <> struct Digit_<float> { static constexpr Code_ value_ = 5; };
template <> struct Digit_<double> { static constexpr Code_ value_ = 6; };
template <Code_ digit_> struct Only_ {
    template <class T_, typename When_<Digit_<T_>::value_ == digit_>::Type_ = 0> __device__ operator T_() const;
};
template <class Void_, class T_, Code_... digits_> struct Takes_ { static constexpr bool value_ = false; };
template <class T_, Code_... digits_>
struct Takes_<decltype(void(T_{Only_<digits_>()...})), T_, digits_...> { static constexpr bool value_ = true; };
template <class T_, Code_... known_> struct Next_ {
    template <Code_ digit_> using Is_ = Takes_<void, T_, known_..., digit_>;
    static constexpr Code_ value_ = sizeof...(known_) == 20 ? 0 :
        Is_<1>::value_ ? 1 : Is_<2>::value_ ? 2 : Is_<3>::value_ ? 3 : Is_<4>::value_ ? 4 : Is_<5>::value_ ? 5 : Is_<6>::value_ ? 6 : 0;
};
template <class T_, Code_ next_, Code_... known_> struct Members_ {
    static constexpr Code_ value_ = next_ | Members_<T_, Next_<T_, known_..., next_>::value_, known_..., next_>::value_ << 3;
};
template <class T_, Code_... known_> struct Members_<T_, 0, known_...> { static constexpr Code_ value_ = 0; };

// `void`, or a type that is only declared.
template <class T_, class = void> struct Item_ : Anything_ {};
template <class T_, bool is_enum_ = __is_enum(T_)>
struct Sized_ : Facts_<'V', 0, sizeof(T_), alignof(T_),
                       Members_<T_, __is_aggregate(T_) && !__is_union(T_) ? Next_<T_>::value_ : 0>::value_> {};
template <class T_> struct Sized_<T_, true> : Facts_<'n', sizeof(T_), sizeof(T_), alignof(T_)> {};
template <class T_> struct Sized_<T_*, false> : Facts_<'n', 8, 8, 8> {};
template <class T_, size_t n_>
struct Sized_<T_[n_], false> : Facts_<Item_<T_>::kind_of_, Item_<T_>::lane_of_, sizeof(T_) * n_, alignof(T_)> {};
template <class T_> struct Item_<T_, decltype(void(sizeof(T_)))> : Sized_<T_> {};

#define ALEATOR_ITEM(type_, kind_, lane_) \
    template <> struct Item_<type_> : Facts_<kind_, sizeof(lane_), sizeof(type_), alignof(type_)> {};
#define ALEATOR_NUMBER(type_, kind_, vector_)                                     \
    ALEATOR_ITEM(type_, kind_, type_) ALEATOR_ITEM(vector_##2, kind_, type_)      \
    ALEATOR_ITEM(vector_##3, kind_, type_) ALEATOR_ITEM(vector_##4, kind_, type_)
ALEATOR_ITEM(bool, 'b', bool)
ALEATOR_ITEM(char, 'n', char)
ALEATOR_NUMBER(signed char, 'i', char)
ALEATOR_NUMBER(unsigned char, 'u', uchar)
ALEATOR_NUMBER(short, 'i', short)
ALEATOR_NUMBER(unsigned short, 'u', ushort)
ALEATOR_NUMBER(int, 'i', int)
ALEATOR_NUMBER(unsigned, 'u', uint)
ALEATOR_NUMBER(long, 'i', long)
ALEATOR_NUMBER(unsigned long, 'u', ulong)
ALEATOR_NUMBER(long long, 'i', longlong)
ALEATOR_NUMBER(unsigned long long, 'u', ulonglong)
ALEATOR_NUMBER(float, 'f', float)
ALEATOR_NUMBER(double, 'f', double)
template <> struct Item_<__half> : Facts_<'f', 2, 2, 2> {};
template <> struct Item_<__half2> : Facts_<'f', 2, 4, 4> {};
template <> struct Item_<__nv_bfloat16> : Facts_<'B', 2, 2, 2> {};
template <> struct Item_<__nv_bfloat162> : Facts_<'B', 2, 4, 4> {};
#undef ALEATOR_ITEM
#undef ALEATOR_NUMBER

template <Code_ form_, class Of_> struct As_ {
    static constexpr Code_ code_ = form_ | Of_::code_, members_ = Of_::members_;
};
template <class T_> struct Target_ : As_<'p', Item_<T_>> {};
template <> struct Target_<char> : As_<'p', Anything_> {};
template <class T_> struct Target_<aleator::Row<T_>> : As_<'r', Item_<T_>> {};

template <class T_> struct Parameter_ : As_<'v', Item_<T_>> {};
template <> struct Parameter_<aleator::Heap> : As_<'h', Facts_<'V', 0, 32, 8>> {};
template <class T_> struct Parameter_<T_*> : As_<1 << 28, Target_<T_>> {};
template <class T_> struct Parameter_<const T_*> : Target_<T_> {};
template <class T_> struct Parameter_<volatile T_*> : Parameter_<T_*> {};
template <class T_> struct Parameter_<const volatile T_*> : Target_<T_> {};

template <Code_...> struct List_ {};
template <class... T_> __device__ List_<Parameter_<T_>::code_..., Parameter_<T_>::members_...> list_(void (*)(T_...));
template <class Kernel_> using Codes_ = decltype(list_(static_cast<Kernel_*>(nullptr)));
template <class> __global__ void facts() {}

}  // namespace aleator_probe
