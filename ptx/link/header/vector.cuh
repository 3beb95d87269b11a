// ---- A list for each thread ----

// A list that a thread has given up, for `pack`. All zeros is an empty row. It is the same as Rust's.
template <class T>
struct alignas(16) Row {
    // Null, or the start of an allocation.
    T* data;
    // Negative if the list could not grow.
    long long length;

    ALEATOR_ANYWHERE bool failed() const { return length < 0; }
    // A row that has failed has no items.
    ALEATOR_ANYWHERE size_t size() const { return length < 0 ? 0 : static_cast<size_t>(length); }
    ALEATOR_ANYWHERE T& operator[](size_t index) const { return data[index]; }
    ALEATOR_ANYWHERE T* begin() const { return data; }
    ALEATOR_ANYWHERE T* end() const { return data + size(); }
};

#ifdef __CUDACC__

namespace detail {

// Writes to a heap. A type with a const member could not be assigned.
template <class T>
ALEATOR_INLINE void put(T* place, const T& item) {
    ::new (__cvta_global_to_generic(reinterpret_cast<size_t>(place))) T(item);
}

template <class T>
struct CheckItem {
    static_assert(__has_trivial_destructor(T), "aleator moves items as bytes and never destroys them, so they can have no destructor; store a plain struct, or a pointer");
    static_assert(alignof(T) <= 16, "aleator aligns items to at most 16 bytes; lower the item's alignment, or store pointers from aligned_alloc");
    using Type = T;
};

}  // namespace detail

// One thread's growing array. It frees itself unless it is released.
template <class T>
class Vector {
public:
    // It allocates nothing until it needs room.
    ALEATOR_INLINE explicit Vector(Heap heap) : heap_(heap) {}
    Vector(const Vector&) = delete;
    ALEATOR_INLINE Vector(Vector&& other) : heap_(other.heap_) { swap(other); }
    ALEATOR_INLINE Vector& operator=(Vector other) {
        swap(other);
        return *this;
    }
    ALEATOR_INLINE ~Vector() {
        if (begin_ != nullptr) heap_.free(begin_);
    }

    // These two return false if the heap has no room. The items stay as they were, and the vector has `failed`.
    ALEATOR_INLINE bool push_back(T item) {
        if (__builtin_expect(end_ == limit_, 0) && !grow(bytes() + sizeof(T), true)) return false;
        detail::put(end_++, item);
        return true;
    }
    // Lanes that allocate together share one call. So reserving a usual length before a loop is far
    // cheaper than growing inside it, where each lane does so at its own time.
    ALEATOR_INLINE bool reserve(size_t count) {
        return count <= capacity() || grow(count > ~size_t{0} / sizeof(T) ? ~size_t{0} : count * sizeof(T), false);
    }

    // The vector must not be empty.
    ALEATOR_INLINE void pop_back() { end_--; }
    // Keeps the memory, and forgets the items and any failure.
    ALEATOR_INLINE void clear() {
        end_ = begin_;
        failed_ = false;
    }

    // Gives the items up, and leaves the vector empty. If it has failed, so has the row.
    ALEATOR_INLINE Row<T> release() {
        const Row<T> row{begin_, failed_ ? -1 : static_cast<long long>(size())};
        begin_ = limit_ = nullptr;
        clear();
        return row;
    }

    // Whether it has ever been unable to grow.
    ALEATOR_INLINE bool failed() const { return failed_; }
    ALEATOR_INLINE bool empty() const { return end_ == begin_; }
    ALEATOR_INLINE size_t size() const { return static_cast<size_t>(end_ - begin_); }
    ALEATOR_INLINE size_t capacity() const { return static_cast<size_t>(limit_ - begin_); }
    ALEATOR_INLINE T* data() { return begin_; }
    ALEATOR_INLINE T* begin() { return begin_; }
    ALEATOR_INLINE T* end() { return end_; }
    ALEATOR_INLINE T& back() { return end_[-1]; }
    ALEATOR_INLINE T& operator[](size_t index) { return begin_[index]; }
    ALEATOR_INLINE const T* data() const { return begin_; }
    ALEATOR_INLINE const T* begin() const { return begin_; }
    ALEATOR_INLINE const T* end() const { return end_; }
    ALEATOR_INLINE const T& back() const { return end_[-1]; }
    ALEATOR_INLINE const T& operator[](size_t index) const { return begin_[index]; }

private:
    ALEATOR_INLINE size_t bytes() const { return reinterpret_cast<size_t>(end_) - reinterpret_cast<size_t>(begin_); }

    // Makes room for `needed` bytes, and if `ahead` for more to come. This is inlined in users' loops, so it is kept short.
    ALEATOR_INLINE bool grow(size_t needed, bool ahead) {
        size_t used = bytes();
        // Otherwise the compiler would keep both ends across the call, to subtract them again.
        asm("" : "+l"(used));
        const auto grown = detail::ptx::grow(ALEATOR_HANDLE(heap_), reinterpret_cast<detail::u64>(begin_), needed, ahead);
        begin_ = reinterpret_cast<T*>(grown.first);
        end_ = reinterpret_cast<T*>(grown.first + used);
        if (grown.second == 0) {
            // This changes nothing, but spares the old limit its registers.
            if (ahead) limit_ = end_;
            failed_ = true;
            return false;
        }
        limit_ = begin_ + grown.second / sizeof(T);
        return true;
    }

    template <class Field>
    static ALEATOR_INLINE void exchange(Field& one, Field& other) {
        const Field kept = one;
        one = other;
        other = kept;
    }

    ALEATOR_INLINE void swap(Vector& other) {
        exchange(heap_, other.heap_);
        exchange(begin_, other.begin_);
        exchange(end_, other.end_);
        exchange(limit_, other.limit_);
        exchange(failed_, other.failed_);
    }

    Heap heap_;
    typename detail::CheckItem<T>::Type* begin_ = nullptr;
    T* end_ = nullptr;
    // The end of the capacity.
    T* limit_ = nullptr;
    bool failed_ = false;
};

#endif  // __CUDACC__
