// ---- A list for each thread ----

// A list that a thread has given up, for `pack`. All zeros is an empty row. It is the same as Rust's.
template <class T>
struct alignas(16) Row {
    // Null, or the start of an allocation.
    T* data;
    // Negative if the list could not grow.
    long long length;

    __host__ __device__ bool failed() const { return length < 0; }
    // A row that has failed has no items.
    __host__ __device__ size_t size() const { return length < 0 ? 0 : static_cast<size_t>(length); }
    ALEATOR_INLINE T& operator[](size_t index) const { return data[index]; }
    ALEATOR_INLINE T* begin() const { return data; }
    ALEATOR_INLINE T* end() const { return data + size(); }
};

// One thread's growing array. It frees itself unless it is released.
template <class T>
class Vector {
    static_assert(__is_trivially_copyable(T), "aleator::Vector moves its items as bytes, so they must be trivially copyable");
    static_assert(alignof(T) <= 16, "aleator::Vector aligns its items to at most 16 bytes");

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
        if (data_ != nullptr) heap_.free(data_);
    }

    // These two return false if the heap has no room. The items stay as they were, and the vector has `failed`.
    ALEATOR_INLINE bool push_back(T item) {
        if (__builtin_expect(size_ == capacity_, 0) && !grow_to(next_capacity())) return false;
        // A type with a const member cannot be assigned.
        ::new (static_cast<void*>(data_ + size_++)) T(item);
        return true;
    }
    // Lanes that allocate together share one call. So reserving a usual length before a loop is far
    // cheaper than growing inside it, where each lane does so at its own time.
    ALEATOR_INLINE bool reserve(size_t count) { return count <= capacity_ || grow_to(count); }

    // The vector must not be empty.
    ALEATOR_INLINE void pop_back() { size_--; }
    // Keeps the memory, and forgets the items and any failure.
    ALEATOR_INLINE void clear() {
        size_ = 0;
        failed_ = false;
    }

    // Gives the items up, and leaves the vector empty. If it has failed, so has the row.
    ALEATOR_INLINE Row<T> release() {
        const Row<T> row{data_, failed_ ? -1 : static_cast<long long>(size_)};
        data_ = nullptr;
        capacity_ = 0;
        clear();
        return row;
    }

    // Whether it has ever been unable to grow.
    ALEATOR_INLINE bool failed() const { return failed_; }
    ALEATOR_INLINE bool empty() const { return size_ == 0; }
    ALEATOR_INLINE size_t size() const { return size_; }
    ALEATOR_INLINE size_t capacity() const { return capacity_; }
    ALEATOR_INLINE T* data() { return data_; }
    ALEATOR_INLINE T* begin() { return data_; }
    ALEATOR_INLINE T* end() { return data_ + size_; }
    ALEATOR_INLINE T& back() { return data_[size_ - 1]; }
    ALEATOR_INLINE T& operator[](size_t index) { return data_[index]; }
    ALEATOR_INLINE const T* data() const { return data_; }
    ALEATOR_INLINE const T* begin() const { return data_; }
    ALEATOR_INLINE const T* end() const { return data_ + size_; }
    ALEATOR_INLINE const T& back() const { return data_[size_ - 1]; }
    ALEATOR_INLINE const T& operator[](size_t index) const { return data_[index]; }

private:
    // A lane that grows alone holds up its warp, so the first steps are large.
    ALEATOR_INLINE size_t next_capacity() const {
        const size_t bytes = size_ * sizeof(T);
        const size_t more = bytes < 1024 ? 3 * bytes : bytes < (1 << 20) ? bytes : bytes / 2;
        return bytes == 0 ? (sizeof(T) < 64 ? 64 / sizeof(T) : 1) : size_ + (more + sizeof(T) - 1) / sizeof(T);
    }

    ALEATOR_INLINE bool grow_to(size_t count) {
        const size_t bytes = count > ~size_t{0} / sizeof(T) ? ~size_t{0} : count * sizeof(T);
        const auto grown = detail::ptx::grow(ALEATOR_HANDLE(heap_), reinterpret_cast<detail::u64>(data_), bytes);
        data_ = reinterpret_cast<T*>(grown.first);
        if (grown.second == 0) {
            failed_ = true;
            return false;
        }
        capacity_ = grown.second / sizeof(T);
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
        exchange(data_, other.data_);
        exchange(size_, other.size_);
        exchange(capacity_, other.capacity_);
        exchange(failed_, other.failed_);
    }

    Heap heap_;
    T* data_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
    bool failed_ = false;
};
