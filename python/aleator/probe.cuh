// Lets `_signature.py` learn a kernel's parameters: the mangled name of `facts<Codes_<decltype(kernel)>>` holds a
// number for each. This comes before the user's source, and its odd names keep clear of macros from `-D`.

namespace aleator {
struct Heap;
template <class T_> struct Row;
}

namespace aleator_probe {

using Code_ = unsigned long long;

constexpr __host__ __device__ Code_ log2_(Code_ n_) { return n_ < 2 ? 0 : 1 + log2_(n_ / 2); }

// Seven bits each for the form, the kind, the lane, the alignment's logarithm and whether it is written; then the size.
template <Code_ kind_, Code_ lane_, Code_ size_, Code_ alignment_>
struct Facts_ {
    static constexpr Code_ kind_of_ = kind_, lane_of_ = lane_, size_of_ = size_;
    static constexpr Code_ code_ = kind_ << 7 | lane_ << 14 | log2_(alignment_) << 21 | size_ << 35;
};
using Anything_ = Facts_<'?', 1, 1, 1>;

// `void`, or a type that is only declared.
template <class T_, class = void> struct Item_ : Anything_ {};
template <class T_, bool is_enum_ = __is_enum(T_)> struct Sized_ : Facts_<'V', 0, sizeof(T_), alignof(T_)> {};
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
#undef ALEATOR_ITEM
#undef ALEATOR_NUMBER

template <class T_> struct Target_ { static constexpr Code_ code_ = 'p' | Item_<T_>::code_; };
template <> struct Target_<char> { static constexpr Code_ code_ = 'p' | Anything_::code_; };
template <class T_> struct Target_<aleator::Row<T_>> { static constexpr Code_ code_ = 'r' | Item_<T_>::code_; };

template <class T_> struct Parameter_ { static constexpr Code_ code_ = 'v' | Item_<T_>::code_; };
template <> struct Parameter_<aleator::Heap> { static constexpr Code_ code_ = 'h' | Facts_<'V', 0, 32, 8>::code_; };
template <class T_> struct Parameter_<T_*> { static constexpr Code_ code_ = Target_<T_>::code_ | 1 << 28; };
template <class T_> struct Parameter_<const T_*> : Target_<T_> {};
template <class T_> struct Parameter_<volatile T_*> : Parameter_<T_*> {};
template <class T_> struct Parameter_<const volatile T_*> : Target_<T_> {};

template <Code_...> struct List_ {};
template <class... T_> __device__ List_<Parameter_<T_>::code_...> list_(void (*)(T_...));
template <class Kernel_> using Codes_ = decltype(list_(static_cast<Kernel_*>(nullptr)));
template <class> __global__ void facts() {}

}  // namespace aleator_probe
