//! input: 20000\n
#[repr(align(4096))]
struct Aligned(u8);

fn main() {
    proconio::input! { steps: u32 }
    let (mut blocks, mut state, mut digest): (Vec<Vec<u8>>, u32, u32) = (vec![Vec::new(); 200], 1, 0);
    for step in 0..steps {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let block = &mut blocks[(state >> 8) as usize % 200];
        assert!(block.iter().all(|&byte| byte == block[0]));
        digest = digest.wrapping_mul(31).wrapping_add(block.len() as u32);
        *block = vec![step as u8; (state >> (16 + step % 16)) as usize];
        let aligned = std::hint::black_box(Box::new(Aligned(1)));
        assert!(std::ptr::from_ref(&*aligned) as usize % 4096 == 0 && aligned.0 == 1);
    }
    println!("{digest}");
}
