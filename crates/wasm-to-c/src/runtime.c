#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
typedef unsigned U;typedef unsigned long long W;typedef long long J;typedef signed char B;
static unsigned char*M;static U Pages;
static void Trap(void){fputs("error: the program panicked or ran out of memory\n",stderr);exit(101);}
static U Grow(U n){size_t p=Pages;void*m;if(n>=32768-p)return~0u;m=realloc(M,((p+n)<<16)+1);if(!m)return~0u;M=(unsigned char*)m;memset(M+(p<<16),0,(size_t)n<<16);Pages+=n;return(U)p;}
static U Claim(U top,U n){if(n>top)Trap();return top-n;}
static U R1(U a){return M[a];}
static U R2(U a){unsigned short v;memcpy(&v,M+a,2);return v;}
static U R4(U a){U v;memcpy(&v,M+a,4);return v;}
static W R8(U a){W v;memcpy(&v,M+a,8);return v;}
static void S1(U a,U v){M[a]=(unsigned char)v;}
static void S2(U a,U v){memcpy(M+a,&v,2);}
static void S4(U a,U v){memcpy(M+a,&v,4);}
static void S8(U a,W v){memcpy(M+a,&v,8);}
static void Copy(U a,U b,U n){if(n)memmove(M+a,M+b,n);}
static void Fill(U a,U v,U n){if(n)memset(M+a,(int)(v&255),n);}
static U Ones32(U v){v-=v>>1&0x55555555;v=(v&0x33333333)+(v>>2&0x33333333);return((v+(v>>4))&0xF0F0F0F)*0x1010101>>24;}
static U Ones(W v){return Ones32((U)v)+Ones32((U)(v>>32));}
static U Clz(W v,U bits){U s;for(s=1;s<bits;s*=2)v|=v>>s;return bits-Ones(v);}
static U Ctz(W v,U bits){U l=(U)v,h=(U)(v>>32);return l?Ones32(~l&(l-1)):h?32+Ones32(~h&(h-1)):bits;}
static U RotlU(U v,U n){return v<<(n&31)|v>>((0-n)&31);}
static W RotlW(W v,W n){return v<<(n&63)|v>>((0-n)&63);}
static U NonzeroU(U v){if(!v)Trap();return v;}
static W NonzeroW(W v){if(!v)Trap();return v;}
static U DivU(U a,U b){if(!b||(!~b&&a==1u<<31))Trap();return(U)((int)a/(int)b);}
static W DivW(W a,W b){if(!b||(!~b&&a==(W)1<<63))Trap();return(W)((J)a/(J)b);}
static U RemU(U a,U b){if(!b)Trap();return~b?(U)((int)a%(int)b):0;}
static W RemW(W a,W b){if(!b)Trap();return~b?(W)((J)a%(J)b):0;}
static U Read(U a,U n){return(U)fread(M+a,1,n,stdin);}
static void Write(U stream,U a,U n){FILE*f=stream==1?stdout:stderr;if(n&&(fwrite(M+a,1,n,f)<n||fflush(f)))exit(1);}
static void Exit(U status){exit((int)status);}
static W Seed(void){int here=0;return(W)time(0)<<32^(W)clock()<<16^(size_t)&here;}
