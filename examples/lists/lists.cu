// An ordinary CUDA program's kernels, which know nothing of Aleator: each thread keeps a list of
// the divisors of its number.

struct Node {
    unsigned value;
    Node* next;
};

__global__ void build(Node** heads, unsigned count) {
    unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread >= count) return;
    Node* head = nullptr;
    for (unsigned divisor = 1; divisor <= thread + 1; divisor++) {
        if ((thread + 1) % divisor != 0) continue;
        Node* node = (Node*)malloc(sizeof(Node));
        if (node == nullptr) break;
        *node = {divisor, head};
        head = node;
    }
    heads[thread] = head;
}

// Adds up each list and frees it.
__global__ void sum(Node** heads, unsigned* sums, unsigned count) {
    unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread >= count) return;
    for (Node* node = heads[thread]; node != nullptr;) {
        sums[thread] += node->value;
        Node* next = node->next;
        free(node);
        node = next;
    }
}
