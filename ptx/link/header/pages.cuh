// ---- A list for each warp ----

// A list of pages of `T`, from the newest. It is 8 bytes, zeros are an empty one, and it is the same as Rust's.
template <class T>
struct PageList {
    struct alignas(16) Page {
        Page* older;
        unsigned count;
        unsigned item_bytes;

        ALEATOR_ANYWHERE T* begin() { return reinterpret_cast<T*>(this + 1); }
        ALEATOR_ANYWHERE T* end() { return begin() + count; }
    };

    Page* newest;

#ifdef __CUDACC__
    // How many items it has.
    ALEATOR_INLINE size_t size() const {
        size_t items = 0;
        for (const Page* page = newest; page != nullptr; page = page->older) items += page->count;
        return items;
    }

    // Frees every page, and leaves the list empty. One thread calls it.
    ALEATOR_INLINE void free(Heap heap) {
        while (Page* const page = newest) {
            newest = page->older;
            heap.free(page);
        }
    }
#endif
};

#ifdef __CUDACC__

// Appends to one list for the lanes of a warp together, with a vote and no atomic. The same lanes make it,
// call each of its methods and destroy it, in step. `lanes` has a bit for each, and those that have left the
// kernel do not count. Every writer of a list must have the same `PageBytes`.
template <class T, unsigned PageBytes = (sizeof(T) < 128 ? 4096 : 16 + 32 * sizeof(T))>
class PageWriter {
    using Page = typename PageList<typename detail::CheckItem<T>::Type>::Page;
    static_assert(PageBytes >= 16 + 32 * sizeof(T), "a page must hold its 16-byte header and an item from each lane; raise PageBytes");
    static constexpr unsigned capacity = (PageBytes - 16) / sizeof(T);

public:
    // Starts a list of its own, which it frees unless that is released.
    ALEATOR_INLINE explicit PageWriter(Heap heap, unsigned lanes = ~0u) : heap_(heap), lanes_(__ballot_sync(lanes, true)) {}

    // Appends to `list`, after what that has. The items are in it once the writer is destroyed.
    ALEATOR_INLINE PageWriter(Heap heap, PageList<T>& list, unsigned lanes = ~0u) : heap_(heap), list_(&list), lanes_(__ballot_sync(lanes, true)) {
        // One of the lanes may only just have emptied the list.
        __syncwarp(lanes_);
        page_ = list.newest;
        if (page_ != nullptr) count_ = page_->count;
        __syncwarp(lanes_);
    }

    PageWriter(const PageWriter&) = delete;
    PageWriter& operator=(const PageWriter&) = delete;

    ALEATOR_INLINE ~PageWriter() {
        close();
        if (leads()) {
            PageList<T> pages{page_};
            if (list_ != nullptr) *list_ = pages; else pages.free(heap_);
        }
        __syncwarp(lanes_);
    }

    // Appends the `item` of each lane that `has_item`, in the order of the lanes. If they need a page and
    // there is none, it returns false in every lane, and writes nothing.
    ALEATOR_INLINE bool push(bool has_item, T item) {
        const unsigned givers = __ballot_sync(lanes_, has_item);
        unsigned place = count_ + __popc(givers & earlier_lanes()), count = count_ + __popc(givers);
        Page* page = page_;
        if (__builtin_expect(count > capacity, 0)) {
            Page* const fresh = static_cast<Page*>(allocate(PageBytes));
            if (fresh == nullptr) return false;
            if (leads()) {
                *fresh = Page{page_, 0, sizeof(T)};
                if (page_ != nullptr) page_->count = capacity;
            }
            page_ = fresh;
            count -= capacity;
            if (place >= capacity) page = fresh, place -= capacity;
        }
        count_ = count;
        if (has_item) detail::put(page->begin() + place, item);
        return true;
    }

    // Moves all of the list into one row, in the order of the pushes, and leaves it empty. Every lane passes the
    // same place for the row. It has failed if a push of this writer has, or if it finds no room itself.
    ALEATOR_INLINE void release_to(Row<T>& row) {
        close();
        PageList<T> pages{page_};
        const size_t length = pages.size();
        T* const items = length == 0 || failed_ ? nullptr : static_cast<T*>(allocate(length * sizeof(T)));
        T* end = items == nullptr ? nullptr : items + length;
        for (Page* page = page_; end != nullptr && page != nullptr; page = page->older) {
            const unsigned count = page->count;
            end -= count;
            for (unsigned index = __popc(lanes_ & earlier_lanes()); index < count; index += __popc(lanes_)) {
                detail::put(end + index, page->begin()[index]);
            }
        }
        __syncwarp(lanes_);
        if (leads()) {
            row = Row<T>{items, failed_ ? -1 : static_cast<long long>(length)};
            pages.free(heap_);
        }
        __syncwarp(lanes_);
        page_ = nullptr;
        count_ = capacity;
        failed_ = false;
    }

private:
    static ALEATOR_INLINE unsigned earlier_lanes() {
        unsigned lanes;
        asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lanes));
        return lanes;
    }

    ALEATOR_INLINE bool leads() const { return (lanes_ & earlier_lanes()) == 0; }

    // One allocation, for all of the lanes.
    ALEATOR_INLINE void* allocate(size_t bytes) {
        const detail::u64 own = leads() ? reinterpret_cast<detail::u64>(heap_.malloc(bytes)) : 0;
        // Passes the leader's claim on to the lanes that will write there.
        __syncwarp(lanes_);
        const detail::u64 address = __shfl_sync(lanes_, own, __ffs(lanes_) - 1);
        failed_ |= address == 0;
        return reinterpret_cast<void*>(address);
    }

    // Lets any of the lanes read or free the pages.
    ALEATOR_INLINE void close() {
        if (leads() && page_ != nullptr) page_->count = count_;
        __syncwarp(lanes_);
    }

    Heap heap_;
    PageList<T>* list_ = nullptr;
    unsigned lanes_;
    // The newest page and its items so far. With no page, it is as if one were full.
    Page* page_ = nullptr;
    unsigned count_ = capacity;
    bool failed_ = false;
};

#endif  // __CUDACC__
